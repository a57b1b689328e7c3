// The Motorola MC6847 video display generator.
//
// It lags behind its machine and draws in runs: call `draw_to` before changing its mode or the
// memory that it is `about_to_fetch`, and at the end of the field. A "clock" here is one of the
// chip's 3.58 MHz, counted from the start of vertical blanking. From the data sheet:
//
//   a line, 228 clocks:   sync and blanking 42 | border 30 | picture 128 | border 28
//   a field, 262 lines:   blanking 13 | border 25 | picture 192 | border 26 | retrace 6
//
// The picture is made of cells of eight pixels, or four clocks. A byte and the mode pins are
// latched together, one cell before they show.
#pragma once

#include <array>
#include <optional>

#include "cores/base/picture.hpp"
#include "cores/base/state_visitor.hpp"
#include "cores/mc6847/patterns.hpp"

namespace tricycle::mc6847 {

constexpr int clocks_per_line = 228;
constexpr int field_length = 262 * clocks_per_line;

constexpr int picture_width = 320;
constexpr int picture_height = 240;

/// When the byte and the mode for a pixel of the picture are latched.
int latch_clock(int x, int y);

/// A picture that remembers what its whole lines were drawn from, since most would be drawn from
/// the same again.
class Canvas {
 public:
  [[nodiscard]] const Picture& picture() const { return picture_; }

  std::span<u8> pixels_to_change() {
    sources_ = {};
    return picture_.pixels();
  }

 private:
  friend class Mc6847;

  struct Source {
    bool is_known = false;  ///< False for a line that was drawn in pieces.
    Mode mode;
    int line = 0;
    std::array<u8, 32> bytes{};
  };

  Picture picture_{picture_width, picture_height};
  std::array<Source, picture_height> sources_;
};

class Mc6847 {
 public:
  /// `memory` is what its address lines reach; its size is a power of two.
  void draw_to(int clock, ByteView memory, Patterns& patterns, Canvas& canvas);
  /// The field must have been drawn to its end.
  void start_field();

  [[nodiscard]] const Mode& mode() const { return mode_; }
  void set_mode(const Mode& mode);

  /// False if the rest of this field, in this mode, does not reach `address`.
  [[nodiscard]] bool about_to_fetch(int address) const { return address < fetch_end_; }

  /// The byte behind a pixel of the line that is being drawn; nothing for the border.
  [[nodiscard]] std::optional<int> address_of(int x, int y) const;

  void fields(StateVisitor& visit);

 private:
  void draw_cells(int y, int from, int to, ByteView memory, Patterns& patterns, std::span<u8> row);
  void draw_line(int y, ByteView memory, Patterns& patterns, Canvas& canvas);
  void end_line();
  void find_fetch_end();

  Mode mode_;
  int cells_drawn_ = 0;  ///< Counting 57 to a line, from the top left of the picture.
  int line_ = 0;         ///< Lines of the 192 that are finished.
  int row_address_ = 0;
  u8 latch_ = 0;         ///< A wide mode's byte, between its two cells.
  int fetch_end_ = 512;  // derived
};

}  // namespace tricycle::mc6847
