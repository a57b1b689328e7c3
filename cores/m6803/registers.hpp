// All that the 6803's CPU remembers between instructions.
#pragma once

#include "cores/base/state_visitor.hpp"
#include "cores/base/types.hpp"

namespace tricycle::m6803 {

namespace flag {
constexpr u8 c = 0x01;
constexpr u8 v = 0x02;
constexpr u8 z = 0x04;
constexpr u8 n = 0x08;
constexpr u8 i = 0x10;
constexpr u8 h = 0x20;
constexpr u8 unused = 0xC0;  ///< These read as 1.
}  // namespace flag

/// The address of each interrupt's vector. Of two requests, the higher address wins.
enum class Vector : u16 {
  none = 0,
  serial = 0xFFF0,
  timer_overflow = 0xFFF2,
  output_compare = 0xFFF4,
  input_capture = 0xFFF6,
  irq = 0xFFF8,
  swi = 0xFFFA,
  nmi = 0xFFFC,
  reset = 0xFFFE,
};

enum class Activity : u8 {
  resetting,
  running,
  just_unmasked,  ///< Clearing I takes effect one instruction late.
  waiting,        ///< In WAI, with the registers already stacked.
  counting,       ///< A test opcode has turned PC into a counter, until reset.
};

struct Registers {
  u8 a = 0;
  u8 b = 0;
  u16 x = 0;
  u16 sp = 0;
  u16 pc = 0;
  u8 cc = flag::unused | flag::i;
  Activity activity = Activity::resetting;
  bool nmi_pending = false;  ///< Set this for a falling edge on /NMI.

  [[nodiscard]] u16 d() const { return word(a, b); }

  void set_d(u16 value) {
    a = high_byte(value);
    b = low_byte(value);
  }

  [[nodiscard]] bool has(u8 flags) const { return (cc & flags) != 0; }

  /// Of the flags in `changed`, sets those in `flags` and clears the rest.
  void set_flags(int changed, int flags) { cc = low_byte((cc & ~changed) | flags); }

  void fields(StateVisitor& visit) {
    visit("a", a);
    visit("b", b);
    visit("x", x);
    visit("sp", sp);
    visit("pc", pc);
    visit("cc", cc);
    visit("activity", activity, Activity::counting);
    visit("nmi_pending", nmi_pending);
  }
};

}  // namespace tricycle::m6803
