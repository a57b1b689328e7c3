// CLXDAT: bit 0 for the odd planes against the even; 1-4 for the odd planes against each pair of
// sprites, and 5-8 for the even; 9-14 for the pairs against each other.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "cores/base/state_visitor.hpp"

namespace tricycle::amiga {

class Collisions {
 public:
  [[nodiscard]] u16 clxdat() const { return found_ | 0x8000; }
  /// Reading CLXDAT clears it.
  u16 take() { return std::exchange(found_, 0) | 0x8000; }

  /// This clears CLXCON2, so that a program that knows nothing of it has planes 7 and 8 ignored.
  void write_clxcon(u16 value) {
    clxcon_ = value;
    write_clxcon2(0);
  }
  void write_clxcon2(u16 value) {
    enabled_ = low_byte((clxcon_ >> 6 & 0x3F) | (value & 0xC0));
    wanted_ = low_byte((clxcon_ & 0x3F) | value << 6);
  }

  /// Over a run of the planes' columns.
  template <class Planes>
  void among_playfields(const Planes& planes, int from, int to) {
    if (bit(found_, 0)) return;
    u8 least = 0xFF;
    for (int column = from; column < to; ++column)
      least = std::min(least, mismatched_planes(planes.pixel(column)));
    if (least == 0) found_ |= 1;
  }

  /// False if the sprites can meet nothing that has not been noted already, as is usual when a
  /// program never reads CLXDAT. Two pairs are apart if their `places` share no bit.
  [[nodiscard]] bool could_find_more(const std::array<u64, 4>& places) const {
    int possible = 0;
    for (int pair = 0, meeting = 9; pair < 4; ++pair) {
      if (places[pair] != 0) possible |= 0x22 << pair;
      for (int other = pair + 1; other < 4; ++other, ++meeting) {
        if ((places[pair] & places[other]) != 0) possible |= 1 << meeting;
      }
    }
    return (possible & ~found_) != 0;
  }

  /// Over a run of the sprites' pixels, each of which is one or two of the planes' columns.
  template <int columns, class Planes, class Sprites>
  void among_sprites(const Planes& planes, const Sprites& all_sprites, bool dual_playfield,
                     int from, int to) {
    u16 counted = 0x3333;  // the odd sprite of a pair only if it is enabled
    for (int pair = 0; pair < 4; ++pair)
      counted |= low_word(flag_if(bit(clxcon_, 12 + pair), 0xC) << 4 * pair);
    // In a single playfield, the odd planes count only where the even ones match too.
    const u8 for_odd = low_byte(odd_planes | flag_if(!dual_playfield, even_planes));

    // The sprites that have met each thing. Without a branch, this becomes vector instructions.
    u16 with_odd = 0;
    u16 with_even = 0;
    std::array<u16, 3> with_pair{};
    for (int x = from; x < to; ++x) {
      const u16 sprites = all_sprites.pixel(x) & counted;
      const auto if_so = [&](bool condition) {
        return low_word(sprites & -static_cast<int>(condition));
      };
      const u8 left = mismatched_planes(planes.pixel(columns * x));
      const u8 right = mismatched_planes(planes.pixel(columns * x + columns - 1));
      with_odd |= if_so(std::min<u8>(left & for_odd, right & for_odd) == 0);
      with_even |= if_so(std::min<u8>(left & even_planes, right & even_planes) == 0);
      for (int pair = 0; pair < 3; ++pair)
        with_pair[pair] |= if_so((sprites & 15 << 4 * pair) != 0);
    }
    found_ |= low_word(pairs_among(with_odd) << 1 | pairs_among(with_even) << 5 |
                       pairs_among(with_pair[0]) >> 1 << 9 | pairs_among(with_pair[1]) >> 2 << 12 |
                       pairs_among(with_pair[2]) >> 3 << 14);
  }

  void fields(StateVisitor& visit, bool has_clxcon2) {
    u16 clxcon2 = low_word((enabled_ & 0xC0) | wanted_ >> 6);
    visit("clxcon", clxcon_);
    visit("clxdat", found_);
    if (has_clxcon2) visit("clxcon2", clxcon2);
    write_clxcon2(clxcon2);
  }

 private:
  static constexpr int odd_planes = 0x55;
  static constexpr int even_planes = 0xAA;

  /// From four bits for each pair of sprites to one, which is set if any of the four is.
  static constexpr int pairs_among(int sprites) {
    const int in_two = sprites | sprites >> 1;
    constexpr int gather = 0x1248;  // brings bits 0, 4, 8 and 12 to bits 12 to 15
    return ((in_two | in_two >> 2) & 0x1111) * gather >> 12 & 15;
  }

  /// The planes of a pixel that are looked at, and that are not as they are asked to be.
  [[nodiscard]] u8 mismatched_planes(int pixel) const {
    return low_byte((pixel ^ wanted_) & enabled_);
  }

  u16 clxcon_ = 0;
  u16 found_ = 0;
  // A bit for each plane.
  u8 enabled_ = 0;
  u8 wanted_ = 0;
};

}  // namespace tricycle::amiga
