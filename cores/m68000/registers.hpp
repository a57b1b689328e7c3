// All that the 68000 remembers between instructions.
#pragma once

#include <array>
#include <utility>

#include "cores/base/state_visitor.hpp"
#include "cores/base/types.hpp"

namespace tricycle::m68000 {

enum class Activity : u8 {
  running,
  resetting,
  stopped,  ///< In STOP, until an interrupt.
  halted,   ///< After a double fault, until a reset.
};

/// What a program in user mode has on any CPU of the family, but for PC.
struct UserRegisters {
  std::array<u32, 8> d{};
  std::array<u32, 8> a{};  ///< A7 is the stack pointer of the present mode.

  bool c = false;
  bool v = false;
  bool z = false;
  bool n = false;
  bool x = false;

  bool operator==(const UserRegisters&) const = default;

  [[nodiscard]] u8 ccr() const {
    return low_byte(flag_if(x, 0x10) | flag_if(n, 8) | flag_if(z, 4) | flag_if(v, 2) |
                    flag_if(c, 1));
  }

  void set_ccr(u32 value) {
    x = bit(value, 4);
    n = bit(value, 3);
    z = bit(value, 2);
    v = bit(value, 1);
    c = bit(value, 0);
  }
};

struct Registers : UserRegisters {
  u32 other_sp = 0;  ///< The stack pointer of the other mode.

  u32 pc = 0;   ///< The next word to prefetch. See also `instruction_address`.
  u16 ir = 0;   ///< The prefetch queue: the next opcode,
  u16 irc = 0;  ///< and the word after it.

  bool supervisor = true;
  bool trace = false;
  u8 interrupt_mask = 7;

  Activity activity = Activity::resetting;
  u8 ipl = 0;                 ///< The interrupt level, as last sampled.
  bool level_7_edge = false;  ///< It has risen to 7, which no mask holds off.
  bool interrupt_pending = false;
  bool trace_pending = false;

  bool operator==(const Registers&) const = default;

  /// Of the next instruction to run. STOP leaves the queue unfilled.
  [[nodiscard]] u32 instruction_address() const { return is_stopped() ? pc : pc - 4; }
  [[nodiscard]] u32 irc_address() const { return pc - 2; }

  [[nodiscard]] u32 usp() const { return supervisor ? other_sp : a[7]; }
  [[nodiscard]] u32 ssp() const { return supervisor ? a[7] : other_sp; }
  [[nodiscard]] bool is_stopped() const { return activity == Activity::stopped; }
  [[nodiscard]] bool is_halted() const { return activity == Activity::halted; }

  [[nodiscard]] u16 sr() const {
    return word(low_byte(flag_if(trace, 0x80) | flag_if(supervisor, 0x20) | interrupt_mask), ccr());
  }

  void set_sr(u32 value) {
    trace = bit(value, 15);
    set_supervisor(bit(value, 13));
    interrupt_mask = value >> 8 & 7;
    set_ccr(value);
  }

  void set_supervisor(bool value) {
    if (std::exchange(supervisor, value) != value) std::swap(a[7], other_sp);
  }

  /// The RESET pin: the next step takes the reset exception.
  void reset() { activity = Activity::resetting; }

  void fields(StateVisitor& visit) {
    visit("d", d);
    visit("a", a);
    visit("other_sp", other_sp);
    visit("pc", pc);
    visit("ir", ir);
    visit("irc", irc);
    visit("c", c);
    visit("v", v);
    visit("z", z);
    visit("n", n);
    visit("x", x);
    visit("supervisor", supervisor);
    visit("trace", trace);
    visit("interrupt_mask", interrupt_mask, 7);
    visit("activity", activity, Activity::halted);
    visit("ipl", ipl, 7);
    visit("level_7_edge", level_7_edge);
    visit("interrupt_pending", interrupt_pending);
    visit("trace_pending", trace_pending);
  }
};

}  // namespace tricycle::m68000
