// CLXDAT: bit 0 for the odd planes against the even; 1-4 for the odd planes against each pair of
// sprites, and 5-8 for the even; 9-14 for the pairs against each other.
#include <algorithm>

#include "cores/amiga/denise.hpp"

namespace tricycle::amiga {
namespace {

constexpr int odd_plane_bits = 0x15;
constexpr int even_plane_bits = 0x2A;

/// From four bits for each pair of sprites to one, which is set if any of the four is.
constexpr int pairs_among(int sprites) {
  const int in_two = sprites | sprites >> 1;
  constexpr int gather = 0x1248;  // brings bits 0, 4, 8 and 12 to bits 12 to 15
  return ((in_two | in_two >> 2) & 0x1111) * gather >> 12 & 15;
}

}  // namespace

u16 Denise::take_collisions(int x) {
  draw_to(x);
  const u16 value = clxdat();
  collisions_ = 0;
  return value;
}

void Denise::collide_playfields(int from, int to) {
  u8 least = 0xFF;
  for (int column = from; column < to; ++column)
    least = std::min(least, mismatched_planes(planes_.pixel(column)));
  if (least == 0) collisions_ |= 1;
}

void Denise::collide_sprites(int from, int to) {
  u16 counted = 0x3333;  // the odd sprite of a pair only if it is enabled
  for (int pair = 0; pair < 4; ++pair)
    counted |= low_word(flag_if(bit(clxcon_, 12 + pair), 0xC) << 4 * pair);
  // In a single playfield, the odd planes count only where the even ones match too.
  const u8 for_odd = low_byte(odd_plane_bits | flag_if(!dual_playfield_, even_plane_bits));

  // The sprites that have met each thing. Without a branch, this becomes vector instructions.
  u16 with_odd = 0;
  u16 with_even = 0;
  std::array<u16, 3> with_pair{};
  for (int x = from; x < to; ++x) {
    const u16 sprites = sprites_.pixel(x) & counted;
    const auto if_so = [&](bool condition) {
      return low_word(sprites & -static_cast<int>(condition));
    };
    const u8 left = mismatched_planes(planes_.pixel(2 * x));
    const u8 right = mismatched_planes(planes_.pixel(2 * x + 1));
    with_odd |= if_so(std::min<u8>(left & for_odd, right & for_odd) == 0);
    with_even |= if_so(std::min<u8>(left & even_plane_bits, right & even_plane_bits) == 0);
    for (int pair = 0; pair < 3; ++pair) with_pair[pair] |= if_so((sprites & 15 << 4 * pair) != 0);
  }
  const int found = pairs_among(with_odd) << 1 | pairs_among(with_even) << 5 |
                    pairs_among(with_pair[0]) >> 1 << 9 | pairs_among(with_pair[1]) >> 2 << 12 |
                    pairs_among(with_pair[2]) >> 3 << 14;
  collisions_ |= low_word(found);
}

}  // namespace tricycle::amiga
