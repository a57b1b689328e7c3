// The ULA's picture. It lags behind the CPU and is drawn in runs, the border and the paper apart:
// call `draw_border_to` before changing the border, `before_write` before changing a byte of the
// screen, and `draw_to` at the end of the frame.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "cores/base/picture.hpp"
#include "cores/base/state_visitor.hpp"
#include "cores/ula/timing.hpp"
#include "cores/ula/ulaplus.hpp"

namespace tricycle::ula {

constexpr int picture_width = 352;
constexpr int picture_height = 296;
constexpr int column_width = 8;
constexpr int border_size = 48;  ///< Left of, right of and above the paper.

/// 0xRRGGBB by colour number: bit 0 blue, bit 1 red, bit 2 green, bit 3 bright.
constexpr std::array<u32, 16> palette{0x000000, 0x0000D7, 0xD70000, 0xD700D7, 0x00D700, 0x00D7D7,
                                      0xD7D700, 0xD7D7D7, 0x000000, 0x0000FF, 0xFF0000, 0xFF00FF,
                                      0x00FF00, 0x00FFFF, 0xFFFF00, 0xFFFFFF};

constexpr u32 rgb_of(u8 pixel, Coding coding) {
  if (coding == Coding::standard) return palette[pixel % palette.size()];
  return coding == Coding::grb ? rgb_of_grb(pixel) : pixel * 0x010101U;
}

/// The bitmap, then the attributes.
constexpr std::size_t screen_size = 6912;
using Screen = std::span<const u8, screen_size>;

constexpr int bitmap_offset(int line) {
  return (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2;
}

constexpr int line_of_bitmap(int offset) {
  return (offset >> 5 & 0xC0) | (offset >> 8 & 0x07) | (offset >> 2 & 0x38);
}

constexpr int attribute_offset(int line) { return 0x1800 + line / 8 * paper_columns; }

/// What an unattached port reads at `clock`: the byte that the ULA is fetching, if any.
u8 floating_bus(const Timing& timing, int clock, Screen screen);

struct Fetch {
  int clock;  ///< Negative for one in the frame before.
  int offset;
};

/// The last fetch from the screen at or before `clock`.
Fetch last_fetch(const Timing& timing, int clock);

/// A picture that remembers what its whole lines were drawn from, since most would be drawn from
/// the same again.
class Canvas {
 public:
  [[nodiscard]] const Picture& picture() const { return picture_; }
  /// A `Coding` for each column of each row.
  [[nodiscard]] const Picture& codings() const { return codings_; }
  /// If so, every coding is the standard one.
  [[nodiscard]] bool is_standard() const { return is_standard_; }

  std::span<u8> pixels_to_change() {
    borders_ = {};
    whole_border_.reset();
    papers_ = {};
    whole_.flash_inverts.reset();
    return picture_.pixels();
  }

  std::span<u8> codings_to_change() {
    is_standard_ = false;
    return codings_.pixels();
  }

  /// Call it before drawing a frame, which marks only the columns that are not standard.
  void clear_codings();

 private:
  friend class Video;

  struct Paper {
    std::array<u8, paper_columns> bitmaps;
    std::array<u8, paper_columns> attributes;
    bool flash_inverts;
  };

  Picture picture_{picture_width, picture_height};
  Picture codings_{picture_width / column_width, picture_height};
  bool is_standard_ = true;
  // Nothing, for a line that was drawn in pieces, or not in the standard way.
  std::array<std::optional<u8>, picture_height> borders_;
  std::array<std::optional<Paper>, paper_lines> papers_;
  // The same for all of the border, and for a paper that was drawn in one go.
  std::optional<u8> whole_border_;
  struct {
    std::array<u8, screen_size> screen{};
    std::optional<bool> flash_inverts;
  } whole_;
};

class Video {
 public:
  explicit Video(const Timing& timing) : timing_(timing) {}

  /// Does all that the ULA does before `clock`.
  void draw_to(int clock, Screen screen, Canvas& canvas);
  void draw_border_to(int clock, Canvas& canvas);
  void draw_paper_to(int clock, Screen screen, Canvas& canvas);

  /// Draws what the byte at `offset` has been fetched for before `clock`, in whole lines if it can.
  void before_write(int offset, int clock, Screen screen, Canvas& canvas) {
    const bool is_attribute = offset >= attribute_offset(0);
    const int line =
        is_attribute ? (offset - attribute_offset(0)) / paper_columns * 8 : line_of_bitmap(offset);
    const int start = timing_.paper_start + line * timing_.clocks_per_line;
    const int end =
        start + (is_attribute ? 7 : 0) * timing_.clocks_per_line + fetch_delay + paper_clocks;
    if (start < clock && beam_ < end) draw_paper_to(std::min(clock, end), screen, canvas);
  }

  /// Snow: the CPU has refreshed memory that the ULA shares, in the two clocks before `clock`.
  /// `bank` is the memory that a fetch gets if it is led astray, and `row` the low byte of the
  /// refresh address.
  void disturb(int clock, u8 row, Screen bank, Screen screen, Canvas& canvas);

  /// For a frame too short for the picture: the rest of that is border.
  void draw_rows_past_frame(Canvas& canvas) const;
  /// Moves the beam to the top. The frame must have been drawn to its end.
  void start_frame();

  [[nodiscard]] u8 border() const { return border_; }
  void set_border(u8 colour) { border_ = colour; }

  /// Call `draw_to` before changing it.
  Ulaplus ulaplus;

  /// The border and the paper must have been drawn equally far.
  void fields(StateVisitor& visit);

 private:
  static constexpr int flash_period = 32;  // frames

  [[nodiscard]] bool flash_inverts() const { return flash_counter_ >= flash_period / 2; }
  /// Returns true if the canvas has the whole paper already. If not, it must be drawn now.
  bool keeps_paper(Screen screen, Canvas& canvas);
  /// Returns true if the canvas has that whole line of paper already, which then counts as drawn.
  bool keeps_line(int line, Screen screen, const Canvas& canvas);
  void fill_border(int y, Canvas& canvas) const;
  // `from` and `to` count clocks from the left edge of the picture.
  void draw_border(int from, int to, int y, Canvas& canvas) const;
  void draw_fetches_singly(int first, int end, int line, Screen screen, Canvas& canvas);
  void draw_fetches(int first, int end, int line, Screen screen, Canvas& canvas);

  Timing timing_;
  int beam_ = 0;         ///< The first clock whose paper has not been drawn.
  int border_beam_ = 0;  ///< The same for the border.
  u8 border_ = 0;
  u8 bitmap_latch_ = 0;  ///< Holds a bitmap byte until its attribute has been fetched.
  u8 flash_counter_ = 0;
  // What the next column gets in place of its own bytes.
  bool has_snow_ = false;
  u8 snow_bitmap_ = 0;
  u8 snow_attribute_ = 0;
};

}  // namespace tricycle::ula
