// The blitter's line mode: Bresenham's algorithm, with the error in A's pointer, the pixel's place
// in C's pointer and A's shift, and the place in the texture in B's shift.
#include <utility>

#include "cores/amiga/blitter_area.hpp"

namespace tricycle::amiga {
namespace {

// BLTCON1's bits in line mode.
constexpr int sing_bit = 1;  ///< One dot to a row.
constexpr int aul_bit = 2;   ///< The step that is always taken is up or left.
constexpr int sul_bit = 3;   ///< The step that is sometimes taken is up or left.
constexpr int sud_bit = 4;   ///< The step that is sometimes taken is up or down.
constexpr int sign_bit = 6;

constexpr u16 one_shift = 0x1000;

}  // namespace

Blitter::Outcome Blitter::step_line(const ChipRam& ram) {
  switch (stage_) {
    case Stage::line_a: stage_ = uses(b) ? Stage::line_b : Stage::line_c; return {};
    case Stage::line_b:
      data_[b] = ram.read(pointers_[b], channel::blitter[b]);
      pointers_[b] += modulo(modulos_[b]);
      stage_ = Stage::line_c;
      return {.used_bus = true};
    case Stage::line_c:
      if (uses(c)) data_[c] = ram.read(pointers_[c], channel::blitter[c]);
      stage_ = Stage::line_hold;
      return {.used_bus = uses(c)};
    case Stage::line_hold: stage_ = uses(b) ? Stage::line_extra : Stage::line_d; return {};
    case Stage::line_extra: stage_ = Stage::line_d; return {.used_bus = true};
    default: return end_pixel(ram);
  }
}

// It is C's bit that allows the write, and only the first pixel goes to D's own address.
Blitter::Outcome Blitter::end_pixel(const ChipRam& ram) {
  const u16 texture = bit(data_[b], con1_ >> 12) ? 0xFFFF : 0;
  result_ = minterms(low_word((data_[a] & first_mask_) >> (con0_ >> 12)), texture, data_[c]);
  zero_ = zero_ && result_ == 0;
  const bool is_second_dot = std::exchange(row_has_dot_, true) && bit(con1_, sing_bit);
  const bool writes = uses(c) && !is_second_dot;
  if (writes) ram.write(pointers_[d], result_, channel::blitter[d]);

  const bool negative = bit(con1_, sign_bit);
  if (bit(con1_, sud_bit)) {
    move_across(bit(con1_, aul_bit));
    if (!negative) move_down(bit(con1_, sul_bit));
  } else {
    move_down(bit(con1_, aul_bit));
    if (!negative) move_across(bit(con1_, sul_bit));
  }
  pointers_[d] = pointers_[c];
  if (uses(a)) pointers_[a] += modulo(modulos_[negative ? b : a]);
  con1_ = low_word(((con1_ - one_shift) & ~(1 << sign_bit)) |
                   flag_if(bit(pointers_[a], 15), 1 << sign_bit));

  busy_ = --rows_left_ > 0;
  stage_ = busy_ ? Stage::line_a : Stage::drain;
  return {.used_bus = writes};
}

void Blitter::move_across(bool left) {
  const bool leaves_word = con0_ >> 12 == (left ? 0 : 15);
  con0_ = low_word(left ? con0_ - one_shift : con0_ + one_shift);
  if (leaves_word) pointers_[c] += left ? -2 : 2;
}

void Blitter::move_down(bool up) {
  pointers_[c] += up ? -modulo(modulos_[c]) : modulo(modulos_[c]);
  row_has_dot_ = false;
}

}  // namespace tricycle::amiga
