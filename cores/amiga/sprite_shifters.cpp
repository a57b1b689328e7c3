#include "cores/amiga/sprite_shifters.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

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
  places_of_pairs_[number / 2] |= u64{0b111} << x / 8;
}

// As `front`, for eight places at a time. Each has two columns, and so is a word there too.
void SpriteShifters::overlay(int from, int to, const u8* pairs_shown, u8* numbers) const {
  using Words [[gnu::vector_size(16)]] = u16;
  using Columns [[gnu::vector_size(16)]] = i8;
  constexpr std::size_t width = sizeof(Words) / sizeof(u16);
  u16 attached = 0;
  for (int pair = 0; pair < 4; ++pair)
    attached |= low_word(flag_if(sprites_[2 * pair + 1].attached, 0xF) << 4 * pair);

  for (std::size_t x = from / width * width; x < static_cast<std::size_t>(to); x += width) {
    Words all;
    std::memcpy(&all, &pixels_[x], sizeof all);
    if (const auto halves = std::bit_cast<std::array<u64, 2>>(all); (halves[0] | halves[1]) == 0)
      continue;
    const Words lowest_bit = all & -all;
    const auto is_second_half = (all & 0x00FF) == 0;
    const Words half = is_second_half ? all >> 8 : all;
    const auto is_second_pair = (half & 0x0F) == 0;
    const Words both = (is_second_pair ? half >> 4 : half) & 0x0F;
    const auto pair = std::bit_cast<Words>((is_second_half & 2) | (is_second_pair & 1));
    const Words alone = (pair << 2) + ((both & 3) == 0 ? both >> 2 : both & 3);
    const Words number = ((lowest_bit & attached) == 0 ? alone : both) + 16;

    auto shows = std::bit_cast<Columns>(all != 0);
    Columns columns;
    if (pairs_shown != nullptr) {
      std::memcpy(&columns, pairs_shown + 2 * x, sizeof columns);
      shows &= columns > std::bit_cast<Columns>(pair << 8 | pair);
    }
    std::memcpy(&columns, numbers + 2 * x, sizeof columns);
    columns = (columns & ~shows) | (std::bit_cast<Columns>(number << 8 | number) & shows);
    std::memcpy(numbers + 2 * x, &columns, sizeof columns);
  }
}

void SpriteShifters::start_line() {
  std::fill_n(pixels_.begin(), end_, 0);
  begin_ = x_limit;
  places_of_pairs_ = {};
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
  places_of_pairs_.fill(~u64{0});
}

}  // namespace tricycle::amiga
