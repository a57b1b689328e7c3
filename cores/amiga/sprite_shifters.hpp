// Denise's eight sprites. An armed sprite starts to shift when the pixel counter matches its
// position; at that moment we lay its 16 pixels out along the line.
#pragma once

#include <array>
#include <bit>

#include "cores/amiga/line.hpp"

namespace tricycle::amiga {

class SpriteShifters {
 public:
  /// The sprite in front at some pixel.
  struct Front {
    int pair;
    int colour;  ///< The number of a colour register.
  };

  /// Call `shift` up to the place of the write first.
  void write(u16 address, u16 value);
  void shift(int from, int to) {
    if (to > soonest_) shift_armed(from, to);
  }
  void start_line();

  /// Two bits for each sprite, with sprite 0 lowest.
  [[nodiscard]] u16 pixel(int x) const { return pixels_[x]; }
  /// No sprite shows outside these places, as far as they have been shifted.
  [[nodiscard]] int begin() const { return begin_; }
  [[nodiscard]] int end() const { return end_; }
  /// For each pair, a bit for every eight places that it may show in.
  [[nodiscard]] const std::array<u64, 4>& places_of_pairs() const { return places_of_pairs_; }
  /// Puts the number of the sprite in front into each column of those places, and of a few around
  /// them. If there is `pairs_shown`, it says how many pairs show in each column.
  void overlay(int from, int to, const u8* pairs_shown, u8* numbers) const;
  /// For a `pixel` that is not 0.
  [[nodiscard]] Front front(u16 pixel) const {
    const int pair = std::countr_zero(pixel) / 4;
    const int both = pixel >> 4 * pair & 15;
    if (sprites_[2 * pair + 1].attached) return {pair, 16 + both};
    return {pair, 16 + 4 * pair + ((both & 3) != 0 ? both & 3 : both >> 2)};
  }

  void fields(StateVisitor& visit);

 private:
  struct Sprite {
    u16 position = 0;
    u16 data_a = 0;
    u16 data_b = 0;
    bool attached = false;

    /// The first pixel comes one after the match: a sprite at $80 lines up with a window at $81.
    [[nodiscard]] int start() const { return x_of_count(position) + 1; }
    void fields(StateVisitor& visit);
  };

  void shift_armed(int from, int to);
  void lay_out(int number, int x);

  std::array<Sprite, 8> sprites_{};
  u8 armed_ = 0;
  int end_ = 0;
  std::array<u16, x_limit> pixels_{};

  // Derived.
  int begin_ = x_limit;
  std::array<u64, 4> places_of_pairs_{};
  int soonest_ = 0;  ///< No armed sprite has yet to start before this.
};

}  // namespace tricycle::amiga
