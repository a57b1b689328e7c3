#include "cores/amiga/sprite_shifters.hpp"

#include <algorithm>
#include <bit>

#include "cores/amiga/registers.hpp"

namespace tricycle::amiga {
namespace {

/// Which bit of a word each of its pixels is.
constexpr auto pixel_bits = [] {
  std::array<u16, 16> bits{};
  for (int i = 0; i < 16; ++i) bits[i] = low_word(0x8000 >> i);
  return bits;
}();

}  // namespace

void SpriteShifters::write(u16 address, u16 value) {
  const int number = (address - reg::spr0pos) / reg::sprite_stride;
  Sprite& sprite = sprites_[number];
  switch (address - number * reg::sprite_stride) {
    case reg::spr0pos:
      sprite.position = low_word(low_byte(value) << 1 | (sprite.position & 1));
      break;
    case reg::spr0ctl:
      sprite.position = low_word((sprite.position & ~1) | (value & 1));
      sprite.attached = bit(value, 7);
      armed_ &= low_byte(~(1 << number));
      break;
    case reg::spr0data:
      sprite.data_a = value;
      armed_ |= low_byte(1 << number);
      break;
    default: sprite.data_b = value;
  }
  soonest_ = std::min(soonest_, sprite.start());
}

void SpriteShifters::shift_armed(int from, int to) {
  soonest_ = x_limit;
  for (unsigned rest = armed_; rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    const int x = sprites_[number].start();
    if (x >= from && x < to) lay_out(number, x);
    if (x >= to) soonest_ = std::min(soonest_, x);
  }
}

void SpriteShifters::lay_out(int number, int x) {
  const Sprite sprite = sprites_[number];
  const u16 bit_a = low_word(1 << 2 * number);
  const u16 bit_b = low_word(2 << 2 * number);
  // Unrolled, the loop would not become vector instructions.
#pragma GCC unroll 1
  for (int i = 0; i < 16; ++i) {
    u16& pixel = pixels_[x + i];
    pixel &= low_word(~(bit_a | bit_b));
    pixel |= (sprite.data_a & pixel_bits[i]) != 0 ? bit_a : u16{0};
    pixel |= (sprite.data_b & pixel_bits[i]) != 0 ? bit_b : u16{0};
  }
  begin_ = std::min(begin_, x);
  end_ = std::max(end_, x + 16);
}

void SpriteShifters::start_line() {
  std::fill_n(pixels_.begin(), end_, 0);
  begin_ = x_limit;
  soonest_ = armed_ != 0 ? 0 : x_limit;
  end_ = 0;
}

void SpriteShifters::Sprite::fields(StateVisitor& visit) {
  visit("position", position);
  visit("data", data_a);
  visit("datb", data_b);
  visit("attached", attached);
}

void SpriteShifters::fields(StateVisitor& visit) {
  visit("sprite", sprites_);
  visit("armed", armed_);
  visit("end", end_, x_limit);
  visit_words(visit, "pixels", pixels_);
  begin_ = soonest_ = 0;
}

}  // namespace tricycle::amiga
