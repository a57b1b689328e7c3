// The Zilog Z80 (NMOS), exact to the machine cycle.
//
//   z80::Registers registers;              // plain data: save it, hash it, edit it
//   z80::Z80 cpu(registers, MyBus{...});   // see `Bus` in cycles.hpp; it is copied, keep it light
//   while (running) cpu.step();
//
// The CPU has no clock of its own. It calls the bus once for every machine cycle, internal ones
// included, with the address that is on its pins, and the bus keeps the time. run.hpp has a faster
// loop for a bus that can say how long it will be left in peace.
#pragma once

#include <utility>

#include "cores/z80/cycles.hpp"
#include "cores/z80/decoder.hpp"
#include "cores/z80/registers.hpp"

namespace tricycle::z80 {

template <Bus B>
class Z80 {
 public:
  Z80(Registers& registers, B bus) : cpu_(registers, bus) {}

  /// Runs one instruction, one response to an interrupt, or one M1 cycle of a halt.
  void step() {
    cpu_.begin();
    cpu_.previous_q = std::exchange(cpu_.reg.q, 0);
    if (cpu_.reg.starts_plainly() && !cpu_.bus.interrupt()) [[likely]] {
      execute<Page::main>(cpu_, cpu_.next_opcode());
    } else {
      step_with_care();
    }
    cpu_.end();
  }

  /// True if each further step is the same M1 cycle at PC, until /INT or /NMI changes.
  [[nodiscard]] bool asleep() {
    const Registers& reg = cpu_.reg;
    return reg.halted && !reg.nmi_pending && !(reg.iff1 && cpu_.bus.interrupt());
  }

  /// Accounts for `steps` of sleep without running them. The caller advances its clock.
  void sleep(i64 steps) {
    if (steps == 0) return;
    cpu_.reg.q = 0;
    cpu_.reg.after = After::anything;
    cpu_.begin();
    cpu_.count_refreshes(steps);
    cpu_.end();
  }

 private:
  static constexpr u16 nmi_address = 0x0066;
  static constexpr u16 mode_1_address = 0x0038;

  [[gnu::noinline]] void step_with_care() {
    Registers& reg = cpu_.reg;
    const After after = std::exchange(reg.after, After::anything);
    if (after == After::prefix_dd) return prefix_index<Page::ix>(cpu_);
    if (after == After::prefix_fd) return prefix_index<Page::iy>(cpu_);
    if (reg.nmi_pending) return respond_to_nmi();
    if (reg.iff1 && after != After::ei && after != After::retn && cpu_.bus.interrupt()) {
      if (after == After::ld_a_ir) reg.f = low_byte(reg.f & ~flag::pv);
      return respond_to_int();
    }
    if (reg.halted) {
      cpu_.fetch(cpu_.pc);  // The byte after the HALT (measured by Mark Woodmass: HALT2INT).
    } else {
      execute<Page::main>(cpu_, cpu_.next_opcode());
    }
  }

  void respond_to_nmi() {
    Registers& reg = cpu_.reg;
    reg.nmi_pending = reg.halted = reg.iff1 = false;
    cpu_.fetch(cpu_.pc);
    call(cpu_, nmi_address);
  }

  void respond_to_int() {
    Registers& reg = cpu_.reg;
    reg.halted = reg.iff1 = reg.iff2 = false;
    const u8 data = cpu_.acknowledge();
    if (reg.im == 0) {
      execute<Page::main>(cpu_, data);  // The device supplies one byte; operands come from memory.
    } else if (reg.im == 1) {
      call(cpu_, mode_1_address);
    } else {
      cpu_.idle(1);
      cpu_.push(cpu_.pc);
      cpu_.jump(cpu_.read_word(word(reg.i, data)));
    }
  }

  Cycles<B> cpu_;
};

}  // namespace tricycle::z80
