#include "cores/mc6847/mc6847.hpp"

#include <algorithm>
#include <cstring>

namespace tricycle::mc6847 {
namespace {

constexpr int cell_width = 8;
constexpr int clocks_per_cell = 4;
constexpr int cells_per_line = clocks_per_line / clocks_per_cell;
constexpr int display_cells = 32;
constexpr int display_lines = 192;

// The picture keeps 32 pixels and 24 lines of border.
constexpr int border_cells = 4;
constexpr int border_lines = 24;
constexpr int picture_cells = picture_width / cell_width;
constexpr int first_latch =
    (13 + 25 - border_lines) * clocks_per_line + 42 + 30 - (border_cells + 1) * clocks_per_cell;

bool is_displayed(int y) { return y >= border_lines && y < border_lines + display_lines; }

}  // namespace

int latch_clock(int x, int y) {
  return first_latch + y * clocks_per_line + x / cell_width * clocks_per_cell;
}

std::optional<int> Mc6847::address_of(int x, int y) const {
  const int cell = x / cell_width - border_cells;
  if (cell < 0 || cell >= display_cells || !is_displayed(y)) return std::nullopt;
  return row_address_ + (mode_.is_wide() ? cell / 2 : cell);
}

[[gnu::always_inline]] inline void Mc6847::draw_cells(int y, int from, int to, ByteView memory,
                                                      Patterns& patterns, std::span<u8> row) {
  const auto show = [row](std::size_t cell, u64 pixels) {
    std::memcpy(&row[cell * cell_width], &pixels, cell_width);
  };
  const auto fill_border = [&](int left, int right) {
    const u64 pixels = mode_.border() * u64{0x0101'0101'0101'0101};
    for (int cell = left; cell < std::min(right, to); ++cell) show(cell, pixels);
  };
  if (!is_displayed(y)) return fill_border(from, picture_cells);
  if (from < border_cells) fill_border(from, border_cells);
  if (to > border_cells + display_cells)
    fill_border(std::max(from, border_cells + display_cells), picture_cells);
  if (to <= border_cells || from >= border_cells + display_cells) return;

  const std::vector<Patterns::Table>& tables = patterns.of(mode_);
  const Patterns::Table* const table = &tables[mode_.graphics ? 0 : line_ % rows_per_character];
  const std::size_t first = std::max(from - border_cells, 0);
  const std::size_t end = std::min(to - border_cells, display_cells);
  // A row starts at a multiple of 16, so only one of 32 bytes can wrap, and only at its middle.
  const auto bytes_from = [&](int half) {
    return &memory[(row_address_ + half * display_cells / 2) & (memory.size() - 1)];
  };
  u8 data = latch_;
  if (mode_.is_wide()) {
    const u8* const bytes = bytes_from(0);
    std::size_t cell = first;
    if (cell % 2 == 1) show(border_cells + cell++, table[1][data]);
    for (; cell < end; cell += 2) {
      data = bytes[cell / 2];
      show(border_cells + cell, table[0][data]);
      if (cell + 1 < end) show(border_cells + cell + 1, table[1][data]);
    }
  } else {
    constexpr std::size_t middle = display_cells / 2;
    std::size_t cell = first;
    for (const u8* const bytes = bytes_from(0); cell < std::min(end, middle); ++cell)
      show(border_cells + cell, (*table)[data = bytes[cell]]);
    for (const u8* const bytes = bytes_from(1); cell < end; ++cell)
      show(border_cells + cell, (*table)[data = bytes[cell - middle]]);
  }
  latch_ = data;
}

void Mc6847::draw_to(int clock, ByteView memory, Patterns& patterns, Canvas& canvas) {
  const int end = std::min(std::max(clock - first_latch + clocks_per_cell - 1, 0) / clocks_per_cell,
                           picture_height * cells_per_line);
  while (cells_drawn_ < end) {
    const auto y = static_cast<int>(static_cast<u32>(cells_drawn_) / cells_per_line);
    const int from = cells_drawn_ - y * cells_per_line;
    const int to = std::min(end - y * cells_per_line, cells_per_line);
    cells_drawn_ += to - from;
    if (to - from == cells_per_line) {
      draw_line(y, memory, patterns, canvas);
    } else if (from < picture_cells) {
      canvas.sources_[y].is_known = false;
      draw_cells(y, from, to, memory, patterns, canvas.picture_.row(y));
    }
    if (to == cells_per_line && is_displayed(y)) end_line();
  }
}

[[gnu::noinline]] void Mc6847::draw_line(int y, ByteView memory, Patterns& patterns,
                                         Canvas& canvas) {
  Canvas::Source& shown = canvas.sources_[y];
  const ByteView bytes = memory.subspan(row_address_ & (memory.size() - 1));
  const bool wraps = bytes.size() < display_cells;
  if (shown.is_known && shown.mode == mode_) {
    if (!is_displayed(y)) return;
    if (!wraps && shown.line == line_ &&
        std::memcmp(shown.bytes.data(), bytes.data(), display_cells) == 0) {
      latch_ = bytes[mode_.bytes_per_row() - 1];
      return;
    }
  }
  shown = {!wraps, mode_, line_};
  if (!wraps) std::memcpy(shown.bytes.data(), bytes.data(), display_cells);
  draw_cells(y, 0, cells_per_line, memory, patterns, canvas.picture_.row(y));
}

// A row is fetched again for each of its lines. The mode at the line's end decides if it is done.
void Mc6847::end_line() {
  ++line_;
  if (mode_.rows_in(line_) != mode_.rows_in(line_ - 1)) row_address_ += mode_.bytes_per_row();
}

void Mc6847::start_field() {
  cells_drawn_ = line_ = row_address_ = 0;
  find_fetch_end();
}

void Mc6847::set_mode(const Mode& mode) {
  mode_ = mode;
  find_fetch_end();
}

void Mc6847::find_fetch_end() {
  const int rows_left = mode_.rows_in(display_lines) - mode_.rows_in(line_);
  fetch_end_ = row_address_ + rows_left * mode_.bytes_per_row();
}

void Mc6847::fields(StateVisitor& visit) {
  visit("graphics", mode_.graphics);
  visit("external", mode_.external);
  visit("css", mode_.css);
  visit("gm", mode_.gm, 7);
  visit("cells_drawn", cells_drawn_, picture_height * cells_per_line);
  visit("line", line_, display_lines);
  visit("row_address", row_address_, display_lines * display_cells);
  row_address_ -= row_address_ % (display_cells / 2);
  visit("latch", latch_);
  find_fetch_end();
}

}  // namespace tricycle::mc6847
