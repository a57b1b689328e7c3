#include "cores/ula/video.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace tricycle::ula {
namespace {

constexpr int picture_columns = picture_width / column_width;
constexpr int border_columns = border_size / column_width;
constexpr int left_border_clocks = border_columns * clocks_per_column;
constexpr u64 in_every_pixel = 0x0101010101010101;

/// For each bitmap byte, eight pixels that are 0xFF for ink and 0 for paper.
constexpr std::array<u64, 256> ink_masks = [] {
  std::array<u64, 256> masks{};
  for (int bitmap = 0; bitmap < 256; ++bitmap) {
    std::array<u8, column_width> pixels{};
    for (int x = 0; x < column_width; ++x) pixels[x] = bit(bitmap, 7 - x) ? 0xFF : 0;
    masks[bitmap] = std::bit_cast<u64>(pixels);
  }
  return masks;
}();

/// Eight pixels of paper, and the bits that turn them into ink.
struct Colours {
  u64 paper;
  u64 to_ink;
};

/// By whether FLASH inverts, and by attribute.
constexpr auto attribute_colours = [] {
  std::array<std::array<Colours, 256>, 2> colours{};
  for (int attribute = 0; attribute < 256; ++attribute) {
    const int bright = attribute >> 3 & 8;
    const u64 ink = ((attribute & 7) | bright) * in_every_pixel;
    const u64 paper = (attribute >> 3 & 0x0F) * in_every_pixel;
    colours[0][attribute] = {paper, ink ^ paper};
    colours[1][attribute] = {bit(attribute, 7) ? ink : paper, ink ^ paper};
  }
  return colours;
}();

const Colours& standard_colours(u8 attribute, bool flash_inverts) {
  return attribute_colours[flash_inverts ? 1 : 0][attribute];
}

Colours ulaplus_colours(u8 attribute, const Ulaplus& ulaplus) {
  const u64 paper = ulaplus.paper(attribute) * in_every_pixel;
  return {paper, ulaplus.ink(attribute) * in_every_pixel ^ paper};
}

void draw_column(u8 bitmap, const Colours& colours, u8* pixels) {
  const u64 column = colours.paper ^ (colours.to_ink & ink_masks[bitmap]);
  std::memcpy(pixels, &column, sizeof column);
}

/// Calls `draw(from, to, line)` for each of `lines` that has clocks from `start` to `end`. Those
/// count from the left edge of the first line, and `from` and `to` from that of their own.
void for_each_line(int start, int end, int lines, int line_length, auto draw) {
  start = std::max(start, 0);
  end = std::min(end, lines * line_length);
  if (start >= end) return;
  for (int line = start / line_length; line * line_length < end; ++line) {
    draw(std::max(start - line * line_length, 0), end - line * line_length, line);
  }
}

using Columns = std::array<u8, paper_columns>;
using ColumnsView = std::span<const u8, paper_columns>;

using HalfOfColumns [[gnu::vector_size(paper_columns / 2)]] = u64;

/// Bits that differ, from the two halves together.
HalfOfColumns difference(ColumnsView a, ColumnsView b) {
  const auto half = [](ColumnsView view, std::size_t number) {
    HalfOfColumns bytes;
    std::memcpy(&bytes, &view[number * sizeof bytes], sizeof bytes);
    return bytes;
  };
  return (half(a, 0) ^ half(b, 0)) | (half(a, 1) ^ half(b, 1));
}

bool has_flash(ColumnsView attributes) {
  constexpr Columns none{};
  const HalfOfColumns all = difference(attributes, none);
  return ((all[0] | all[1]) & 0x80 * in_every_pixel) != 0;
}

Columns copy_of(ColumnsView view) {
  Columns columns;
  std::memcpy(columns.data(), view.data(), view.size());
  return columns;
}

/// How many of a line's 64 fetches come before `clock`, counted from the picture's left edge.
int fetches_before(int clock) {
  const int elapsed = std::clamp(clock - left_border_clocks - fetch_delay, 0, paper_clocks);
  return elapsed / 8 * 4 + std::min(elapsed % 8, 4);
}

}  // namespace

Fetch last_fetch(const Timing& timing, int clock) {
  int first = timing.paper_start + fetch_delay;
  if (clock < first) first -= timing.frame_length();
  const int line = std::min((clock - first) / timing.clocks_per_line, paper_lines - 1);
  first += line * timing.clocks_per_line;
  const int in_line = std::min(clock - first, paper_clocks - 1);
  const int group = in_line / 8;
  const int in_group = std::min(in_line % 8, 3);
  const int row = in_group % 2 == 0 ? bitmap_offset(line) : attribute_offset(line);
  return {first + group * 8 + in_group, row + group * 2 + in_group / 2};
}

u8 floating_bus(const Timing& timing, int clock, Screen screen) {
  constexpr u8 pulled_up = 0xFF;
  const Fetch fetch = last_fetch(timing, clock);
  return fetch.clock == clock ? screen[fetch.offset] : pulled_up;
}

void Canvas::clear_codings() {
  if (!std::exchange(is_standard_, true)) std::ranges::fill(codings_.pixels(), 0);
}

void Video::draw_to(int clock, Screen screen, Canvas& canvas) {
  draw_border_to(clock, canvas);
  draw_paper_to(clock, screen, canvas);
}

inline void Video::fill_border(int y, Canvas& canvas) const {
  const std::span<u8> row = canvas.picture_.row(y);
  const HalfOfColumns colour = HalfOfColumns{} + border_ * in_every_pixel;
  const auto fill = [&](std::size_t left, std::size_t width) {
#pragma GCC unroll 16
    for (std::size_t x = 0; x < width; x += sizeof colour)
      std::memcpy(&row[left + x], &colour, sizeof colour);
  };
  fill(0, border_size);
  fill(picture_width - border_size, border_size);
  if (y < border_size || y >= border_size + paper_lines)
    fill(border_size, picture_width - 2 * border_size);
}

void Video::draw_border_to(int clock, Canvas& canvas) {
  const int start = std::exchange(border_beam_, clock) - timing_.picture_start();
  if (canvas.whole_border_ == border_ && !ulaplus.is_on()) return;
  const int end = clock - timing_.picture_start();
  const bool is_all = start <= 0 && clock == timing_.frame_length() && !ulaplus.is_on();
  if (start < end) canvas.whole_border_ = is_all ? std::optional(border_) : std::nullopt;
  for_each_line(start, end, picture_height, timing_.clocks_per_line, [&](int from, int to, int y) {
    const bool is_whole = from == 0 && to >= picture_columns * clocks_per_column;
    std::optional<u8>& shown = canvas.borders_[y];
    if (shown == border_ && !ulaplus.is_on()) return;
    shown = is_whole && !ulaplus.is_on() ? std::optional(border_) : std::nullopt;
    shown ? fill_border(y, canvas) : draw_border(from, to, y, canvas);
  });
}

void Video::draw_rows_past_frame(Canvas& canvas) const {
  const int first =
      (timing_.frame_length() - timing_.picture_start()) / timing_.clocks_per_line + 1;
  if (canvas.whole_border_ != border_ || ulaplus.is_on()) canvas.whole_border_.reset();
  for (int y = first; y < picture_height; ++y) draw_border(0, timing_.clocks_per_line, y, canvas);
}

void Video::draw_paper_to(int clock, Screen screen, Canvas& canvas) {
  const int top_left = timing_.paper_start - left_border_clocks;
  const int start = std::exchange(beam_, clock) - top_left;
  const int end = clock - top_left;
  const bool is_all = start <= 0 && end >= paper_lines * timing_.clocks_per_line;
  if (is_all && keeps_paper(screen, canvas)) return;
  for_each_line(start, end, paper_lines, timing_.clocks_per_line, [&](int from, int to, int line) {
    constexpr int first_fetch = left_border_clocks + fetch_delay;
    if (!is_all) canvas.whole_.flash_inverts.reset();
    if (from > first_fetch || to < first_fetch + paper_clocks) {
      draw_fetches(fetches_before(from), fetches_before(to), line, screen, canvas);
    } else if (!keeps_line(line, screen, canvas)) {
      draw_fetches(0, 2 * paper_columns, line, screen, canvas);
    }
  });
}

bool Video::keeps_paper(Screen screen, Canvas& canvas) {
  auto& shown = canvas.whole_;
  const bool is_standard = !has_snow_ && !ulaplus.is_on();
  if (is_standard && shown.flash_inverts == flash_inverts() &&
      std::memcmp(shown.screen.data(), screen.data(), screen_size) == 0) {
    bitmap_latch_ = screen[bitmap_offset(paper_lines - 1) + paper_columns - 1];
    return true;
  }
  shown.flash_inverts = is_standard ? std::optional(flash_inverts()) : std::nullopt;
  std::ranges::copy(screen, shown.screen.begin());
  return false;
}

inline bool Video::keeps_line(int line, Screen screen, const Canvas& canvas) {
  const std::optional<Canvas::Paper>& shown = canvas.papers_[line];
  if (!shown || has_snow_ || ulaplus.is_on()) return false;
  const auto bitmaps = screen.subspan(bitmap_offset(line)).first<paper_columns>();
  const auto attributes = screen.subspan(attribute_offset(line)).first<paper_columns>();
  const HalfOfColumns changes =
      difference(shown->bitmaps, bitmaps) | difference(shown->attributes, attributes);
  if ((changes[0] | changes[1]) != 0) return false;
  if (shown->flash_inverts != flash_inverts() && has_flash(attributes)) return false;
  bitmap_latch_ = bitmaps.back();
  return true;
}

// The border's colour is latched every eight pixels, in their last clock as we count them
// (evidence: Bobrowski's btime, and Fuse on tests/guest/spectrum/raster.asm).
void Video::draw_border(int from, int to, int y, Canvas& canvas) const {
  const u8 colour = ulaplus.is_on() ? ulaplus.border(border_) : border_;
  const auto fill = [&](int first_column, int end_column) {
    const int first = std::max(from / clocks_per_column, first_column);
    const int end = std::min(to / clocks_per_column, end_column);
    if (first >= end) return;
    const int left = first * column_width;
    std::fill_n(&canvas.picture_.row(y)[left], (end - first) * column_width, colour);
    if (!ulaplus.is_on()) return;
    canvas.is_standard_ = false;
    std::fill_n(&canvas.codings_.row(y)[first], end - first, static_cast<u8>(ulaplus.coding()));
  };
  if (y >= border_size && y < border_size + paper_lines) {
    fill(0, border_columns);
    fill(border_columns + paper_columns, picture_columns);
  } else {
    fill(0, picture_columns);
  }
}

// Even fetches are bitmap bytes. A column is drawn at the odd fetch of its attribute.
void Video::draw_fetches(int first, int end, int line, Screen screen, Canvas& canvas) {
  if (first == end) return;
  if (has_snow_ || ulaplus.is_on()) [[unlikely]]
    return draw_fetches_singly(first, end, line, screen, canvas);
  const auto bitmaps = screen.subspan(bitmap_offset(line)).first<paper_columns>();
  const auto attributes = screen.subspan(attribute_offset(line)).first<paper_columns>();
  const bool inverts = flash_inverts();
  const u8 first_bitmap = first % 2 == 1 ? bitmap_latch_ : bitmaps[first / 2];
  const int last_column = (end - 1) / 2;
  bitmap_latch_ = last_column == first / 2 ? first_bitmap : bitmaps[last_column];

  std::optional<Canvas::Paper>& shown = canvas.papers_[line];
  if (end - first < 2 * paper_columns) {
    shown.reset();
  } else {
    shown = {copy_of(bitmaps), copy_of(attributes), inverts};
  }

  u8* const pixels = &canvas.picture_.row(border_size + line)[border_size];
  const auto draw = [&](std::size_t column, u8 bitmap) {
    draw_column(bitmap, standard_colours(attributes[column], inverts),
                pixels + column * column_width);
  };
  if (first / 2 < end / 2) draw(first / 2, first_bitmap);
#pragma GCC unroll 4
  for (int column = first / 2 + 1; column < end / 2; ++column) draw(column, bitmaps[column]);
}

void Video::draw_fetches_singly(int first, int end, int line, Screen screen, Canvas& canvas) {
  canvas.papers_[line].reset();
  canvas.is_standard_ = canvas.is_standard_ && !ulaplus.is_on();
  const int y = border_size + line;
  for (int fetch = first; fetch < end; ++fetch) {
    const int column = fetch / 2;
    if (fetch % 2 == 0) {
      bitmap_latch_ = screen[bitmap_offset(line) + column];
      continue;
    }
    u8 bitmap = bitmap_latch_;
    u8 attribute = screen[attribute_offset(line) + column];
    if (std::exchange(has_snow_, false)) {
      bitmap = std::exchange(snow_bitmap_, 0);
      attribute = std::exchange(snow_attribute_, 0);
    }
    draw_column(bitmap,
                ulaplus.is_on() ? ulaplus_colours(attribute, ulaplus)
                                : standard_colours(attribute, flash_inverts()),
                &canvas.picture_.row(y)[border_size + column * column_width]);
    canvas.codings_.row(y)[border_columns + column] = static_cast<u8>(ulaplus.coding());
  }
}

// The ULA fetches a column's two bytes from one row of the DRAM. A refresh that ends as the first
// column of a group is due puts its own seven bits of row in their place. One that ends as the
// second is due stops that fetch, so the first column shows twice. Evidence: Weiv's measurements of
// 2022, and photographs of Woodmass's Snow Hold on three machines.
void Video::disturb(int clock, u8 row, Screen bank, Screen screen, Canvas& canvas) {
  constexpr int row_bits = 0x7F;
  const Fetch fetch = last_fetch(timing_, clock);
  if (fetch.clock != clock || fetch.offset >= attribute_offset(0)) return;
  draw_paper_to(clock, screen, canvas);
  const int attribute =
      attribute_offset(line_of_bitmap(fetch.offset)) + fetch.offset % paper_columns;
  const auto fetched = [&](int offset) {
    return offset % 2 == 1 ? screen[offset - 1] : bank[(offset & ~row_bits) | (row & row_bits)];
  };
  has_snow_ = true;
  snow_bitmap_ = fetched(fetch.offset);
  snow_attribute_ = fetched(attribute);
}

void Video::start_frame() {
  beam_ = border_beam_ = 0;
  flash_counter_ = low_byte((flash_counter_ + 1) % flash_period);
}

void Video::fields(StateVisitor& visit) {
  visit("beam", beam_, timing_.frame_length());
  border_beam_ = beam_;
  visit("border", border_, 7);
  visit("bitmap_latch", bitmap_latch_);
  visit("flash_counter", flash_counter_, flash_period - 1);
  visit.since_version(2, [&] {
    visit("has_snow", has_snow_);
    visit("snow_bitmap", snow_bitmap_);
    visit("snow_attribute", snow_attribute_);
  });
}

}  // namespace tricycle::ula
