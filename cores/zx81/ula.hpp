// The ZX81's ULA. It has no frame and no memory of its own: the CPU makes the picture.
//
//  - An opcode fetch with A15 high and bit 6 of the byte low is a character. The CPU gets a NOP,
//    and the byte that the refresh half of the cycle reads goes to the shift register.
//  - A counter of 207 clocks gives the horizontal sync. It runs free, and only the acknowledgement
//    of an interrupt resets it (measured by Grant Searle).
//  - While the NMI generator is on, that pulse is /NMI too.
//  - While it is off, reading an even port starts the vertical sync. Any write to a port ends it.
//    That signal also holds the line counter at 0, and is what goes to the tape.
#pragma once

#include "cores/zx81/television.hpp"

namespace tricycle::zx81 {

constexpr u8 ear_bit = 0x80;
constexpr u8 fifty_hertz_bit = 0x40;

constexpr bool is_character(u16 address, u8 byte) { return bit(address, 15) && !bit(byte, 6); }

class Ula {
 public:
  void run_to(Time now, Television& television) {
    while (next_edge_ <= now) [[unlikely]] pass_edge(television);
  }

  // Each of the rest is for a ULA that has been run to now.

  /// Resistors let the ULA overrule the refresh address on the ROM's A0 to A8, but not on the
  /// RAM's.
  [[nodiscard]] u16 pattern_address(u8 character, u16 refresh) const {
    if (bit(refresh, 14)) return refresh;
    return low_word((refresh & 0xFE00) | (character & 0x3F) << 3 | line_counter_);
  }

  static u8 pixels_of(u8 character, u8 pattern) { return low_byte(pattern ^ -(character >> 7)); }

  void acknowledge_interrupt(Time now, Television& television);
  void read_port(Time now, Television& television);
  void write_port(u16 port, Time now, Television& television);

  /// How much longer /NMI stays low.
  [[nodiscard]] Ticks nmi_time_left(Time now) const {
    return is_nmi_on_ && horizontal_sync_ ? next_edge_ - now : Ticks{};
  }

  /// The falling edge of /NMI that the CPU has yet to take, which may be past.
  [[nodiscard]] Time next_nmi() const {
    if (nmi_edge_ != Time::never() || !is_nmi_on_) return nmi_edge_;
    return horizontal_sync_ ? next_edge_ + line_length - sync_length : next_edge_;
  }
  void take_nmi() { nmi_edge_ = Time::never(); }

  /// Of the horizontal sync.
  [[nodiscard]] Time next_edge() const { return next_edge_; }
  [[nodiscard]] bool is_nmi_on() const { return is_nmi_on_; }
  [[nodiscard]] bool vertical_sync() const { return vertical_sync_; }

  void fields(StateVisitor& visit);
  /// For checking a state that has been read in.
  [[nodiscard]] bool is_caught_up(Time now) const;

 private:
  // The pulse lasts from a count of 16 to 32.
  static constexpr Ticks reset_to_sync{16};
  static constexpr Ticks sync_length{16};

  void pass_edge(Television& television);
  void drive(Time now, Television& television) const;

  Time next_edge_ = Time{} + reset_to_sync;
  Time nmi_edge_ = Time::never();
  bool horizontal_sync_ = false;
  bool vertical_sync_ = false;
  bool is_nmi_on_ = false;
  u8 line_counter_ = 0;
};

inline void Ula::drive(Time now, Television& television) const {
  television.set_sync(now, horizontal_sync_ || vertical_sync_);
}

inline void Ula::acknowledge_interrupt(Time now, Television& television) {
  horizontal_sync_ = false;
  next_edge_ = now + reset_to_sync;
  drive(now, television);
}

inline void Ula::read_port(Time now, Television& television) {
  if (is_nmi_on_) return;
  vertical_sync_ = true;
  line_counter_ = 0;
  drive(now, television);
}

// A0 low turns the NMI generator on, and A1 low turns it off.
inline void Ula::write_port(u16 port, Time now, Television& television) {
  const bool is_on = bit(port, 1) && (is_nmi_on_ || !bit(port, 0));
  if (is_on && !is_nmi_on_ && horizontal_sync_) nmi_edge_ = std::min(nmi_edge_, now);
  is_nmi_on_ = is_on;
  vertical_sync_ = false;
  drive(now, television);
}

}  // namespace tricycle::zx81
