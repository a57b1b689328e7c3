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

/// What each set of pairs makes of meeting.
constexpr auto meetings = [] {
  std::array<u16, 16> table{};
  for (int pairs = 0; pairs < 16; ++pairs) {
    table[pairs] =
        low_word((bit(pairs, 0) ? pairs >> 1 << 9 : 0) | (bit(pairs, 1) ? pairs >> 2 << 12 : 0) |
                 (bit(pairs, 2) ? pairs >> 3 << 14 : 0));
  }
  return table;
}();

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
  int counted = 0x3333;  // the odd sprite of a pair only if it is enabled
  for (int pair = 0; pair < 4; ++pair) counted |= flag_if(bit(clxcon_, 12 + pair), 0xC) << 4 * pair;
  // In a single playfield, the odd planes count only where the even ones match too.
  const int for_odd = odd_plane_bits | flag_if(!dual_playfield_, even_plane_bits);
  int found = 0;
  for (int column = from; column < to; column += 2) {
    const int sprites = sprites_.pixel(column / 2) & counted;
    if (sprites == 0) continue;
    const int left = mismatched_planes(planes_.pixel(column));
    const int right = mismatched_planes(planes_.pixel(column + 1));
    const auto match = [&](int planes) { return std::min(left & planes, right & planes) == 0; };
    const int pairs = pairs_among(sprites);
    found |= pairs * (flag_if(match(for_odd), 1 << 1) | flag_if(match(even_plane_bits), 1 << 5)) |
             meetings[pairs];
  }
  collisions_ |= low_word(found);
}

}  // namespace tricycle::amiga
