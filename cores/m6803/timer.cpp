#include "cores/m6803/timer.hpp"

#include <algorithm>

namespace tricycle::m6803 {
namespace {

// The timer control and status register. Each flag's enable is three bits below it.
constexpr u8 olvl = 0x01;
constexpr u8 iedg = 0x02;
constexpr u8 etoi = 0x04;
constexpr u8 eoci = 0x08;
constexpr u8 tof = 0x20;
constexpr u8 ocf = 0x40;
constexpr u8 icf = 0x80;
constexpr u8 timer_flags = tof | ocf | icf;

}  // namespace

i64 Timer::next_count(u16 value, i64 cycle) const {
  return cycle + 1 + low_word(value - offset_ - (cycle + 1));
}

i64 Timer::next_match() const { return next_count(compare_, std::max(cycle_, compare_from_)); }

void Timer::run_to(i64 cycle) {
  if (next_count(0xFFFF, cycle_) <= cycle) control_ |= tof;
  if (next_match() <= cycle) {
    control_ |= ocf;
    output_ = (control_ & olvl) != 0;
  }
  cycle_ = cycle;
}

u8 Timer::peek(u8 address) const {
  switch (address) {
    case control: return control_;
    case counter_high: return high_byte(counter());
    case counter_low: return low_buffered_in_ == cycle_ - 1 ? low_buffer_ : low_byte(counter());
    case compare_high: return high_byte(compare_);
    case compare_low: return low_byte(compare_);
    case capture_high: return high_byte(capture_);
    default: return low_byte(capture_);
  }
}

void Timer::clear_if_seen(u8 flag) {
  control_ = low_byte(control_ & ~(flags_seen_ & flag));
  flags_seen_ = low_byte(flags_seen_ & ~flag);
}

u8 Timer::read(u8 address) {
  if (address == control) flags_seen_ = control_ & timer_flags;
  if (address == capture_high) clear_if_seen(icf);
  if (address == counter_high) {
    clear_if_seen(tof);
    low_buffer_ = low_byte(counter());
    low_buffered_in_ = cycle_;
  }
  return peek(address);
}

void Timer::write(u8 address, u8 value) {
  if (address == control) control_ = low_byte((control_ & timer_flags) | (value & ~timer_flags));
  if (address == counter_high) offset_ = low_word(0xFFF8 - cycle_);  // whatever is written
  if (address == compare_high) {
    compare_ = word(value, low_byte(compare_));
    compare_from_ = cycle_ + 1;  // No match with a half-written value.
  }
  if (address == compare_low) compare_ = word(high_byte(compare_), value);
  if (address == compare_high || address == compare_low) clear_if_seen(ocf);
}

void Timer::input_edge(bool rising) {
  if (rising != ((control_ & iedg) != 0)) return;
  capture_ = counter();
  control_ |= icf;
}

Vector Timer::interrupt() const {
  const int requests = control_ & control_ << 3;
  if ((requests & icf) != 0) return Vector::input_capture;
  if ((requests & ocf) != 0) return Vector::output_compare;
  return (requests & tof) != 0 ? Vector::timer_overflow : Vector::none;
}

std::optional<i64> Timer::next_interrupt() const {
  if ((control_ & (etoi | eoci)) == 0) return std::nullopt;
  if ((control_ & etoi) == 0) return next_match();
  const i64 overflow = next_count(0xFFFF, cycle_);
  return (control_ & eoci) != 0 ? std::min(next_match(), overflow) : overflow;
}

void Timer::fields(StateVisitor& visit) {
  visit("cycle", cycle_, latest_time.count);
  visit("offset", offset_);
  visit("compare_from", compare_from_, cycle_ + 1);
  visit("control", control_);
  visit("flags_seen", flags_seen_);
  visit("compare", compare_);
  visit("capture", capture_);
  visit("low_buffer", low_buffer_);
  visit("low_buffered_in", low_buffered_in_);
  visit("output", output_);
}

}  // namespace tricycle::m6803
