// The blitter's steps through an area. They are inline, because there may be one in every slot.
#pragma once

#include <utility>

#include "cores/amiga/blitter.hpp"

namespace tricycle::amiga {

template <Logging logging>
[[gnu::always_inline]] inline Blitter::Outcome Blitter::step(const ChipRam& ram) {
  if (is_in_area()) return step_area<logging>(ram);
  return stage_ >= Stage::line_a ? step_line(ram) : start_or_finish(ram);
}

template <Logging logging>
[[gnu::always_inline]] inline Blitter::Outcome Blitter::step_area(const ChipRam& ram) {
  const auto after_b = [&] { return uses(c) ? Stage::word_c : Stage::word_d; };
  bool used_bus = false;
  if (stage_ == Stage::word_a) {
    if (uses(a)) read<logging>(a, ram);
    stage_ = uses(b) ? Stage::word_b : after_b();
    return {.used_bus = uses(a)};
  }
  if (stage_ == Stage::word_d) {
    used_bus = write_result<logging>(ram);
    if (idles_to_fill()) {
      stage_ = Stage::word_fill;
      return {.used_bus = used_bus};
    }
  } else if (stage_ == Stage::word_b) {
    read<logging>(b, ram);
    shift_b();
    stage_ = after_b();
    return {.used_bus = true};
  } else if (stage_ == Stage::word_c) {
    read<logging>(c, ram);
    used_bus = true;
    if (uses(d)) {
      stage_ = Stage::word_d;
      return {.used_bus = true};
    }
  }
  end_word();
  return {.used_bus = used_bus};
}

inline void Blitter::advance(Channel channel, bool ends_row) {
  pointers_[channel] += ends_row ? strides_[1][channel] : strides_[0][channel];
}

template <Logging logging>
[[gnu::always_inline]] inline void Blitter::read(Channel channel, const ChipRam& ram) {
  data_[channel] = ram.read<logging>(pointers_[channel], amiga::channel::blitter[channel]);
  advance(channel, at_row_end());
}

template <Logging logging>
[[gnu::always_inline]] inline bool Blitter::write_result(const ChipRam& ram) {
  if (!std::exchange(has_result_, false) || !uses(d)) return false;
  ram.write<logging>(pointers_[d], result_, channel::blitter[d]);
  advance(d, result_ends_row_);
  return true;
}

inline u16 Blitter::shifted(u16 previous, u16 next, int shift) const {
  return low_word(is_descending() ? (u32{next} << 16 | previous) >> (16 - shift)
                                  : (u32{previous} << 16 | next) >> shift);
}

// B is shifted as it is loaded, even by the CPU. A is masked and shifted as it is used.
inline void Blitter::shift_b() {
  held_b_ = shifted(std::exchange(old_b_, data_[b]), data_[b], con1_ >> 12);
}

// C picks four of the eight terms for each bit, B two of those, and A one.
inline u16 Blitter::minterms(u16 from_a, u16 from_b, u16 from_c) const {
  const auto pick = [](u64 by, u64 if_set, u64 if_clear) {
    return if_clear ^ (by & (if_set ^ if_clear));
  };
  const u64 four = pick(u64{from_c} * 0x0001'0001'0001'0001, terms_[1], terms_[0]);
  const u64 two = pick(u64{from_b} << 32 | from_b, four >> 16, four);
  return low_word(pick(from_a, two >> 32, two));
}

// From the right, each set bit flips the carry: so the carry after a bit is the parity up to it.
inline u16 Blitter::filled(u16 outline) {
  int inside = outline;
  for (int distance = 1; distance < 16; distance *= 2) inside ^= inside << distance;
  if (column_ == 0 ? bit(con1_, 2) : fill_carry_) inside = ~inside;
  fill_carry_ = bit(low_word(inside), 15);
  const bool is_exclusive = bit(con1_, 4);
  return low_word(is_exclusive ? inside : inside | outline);
}

[[gnu::always_inline]] inline void Blitter::end_word() {
  u16 masked = data_[a];
  if (column_ == 0) masked &= first_mask_;
  if (at_row_end()) masked &= last_mask_;
  result_ =
      minterms(shifted(std::exchange(old_a_, masked), masked, con0_ >> 12), held_b_, data_[c]);
  if (fills()) result_ = filled(result_);
  zero_ = zero_ && result_ == 0;
  has_result_ = true;
  result_ends_row_ = at_row_end();

  column_ = result_ends_row_ ? 0 : column_ + 1;
  busy_ = !result_ends_row_ || --rows_left_ > 0;
  stage_ = busy_ ? Stage::word_a : Stage::drain;
}

}  // namespace tricycle::amiga
