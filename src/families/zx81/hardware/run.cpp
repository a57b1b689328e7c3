#include "families/zx81/hardware/run.hpp"

#include <limits>

#include "cores/z80/run.hpp"
#include "cores/z80/z80.hpp"
#include "families/sinclair/watched_bus.hpp"
#include "families/zx81/hardware/careful_bus.hpp"
#include "families/zx81/hardware/fast_bus.hpp"
#include "machine/run_driver.hpp"

namespace tricycle::zx81 {
namespace {

using WatchedBus = sinclair::WatchedBus<SteadyBus>;

constexpr int interrupt_pin = 6;

// The M1 cycles in which the CPU does nothing: those of a HALT, and those that show characters.
// Each ends with R on the pins, so that is what counts to the end of a line.

/// The number of the cycle that would raise /INT, from 1.
i64 cycles_to_interrupt(const z80::Registers& cpu) {
  if (!cpu.iff1) return std::numeric_limits<i64>::max();
  return bit(cpu.r, interrupt_pin) ? 0x81 - (cpu.r & 0x7F) : 1;
}

void run_idle_cycles(Board& board, Time until) {
  State& state = board.state;
  z80::Registers& cpu = state.cpu;
  const i64 last = cycles_to_interrupt(cpu);
  const i64 most = std::min(last, (until - state.now + m1 - Ticks{1}) / m1);
  if (most <= 0) return;
  i64 fetched = cpu.halted ? 0 : board.show_characters(most);
  for (i64 i = 0; board.digest != nullptr && i < fetched; ++i)
    board.digest->add(state.now + m1 * (i + 1), BusDigest::Access::read, low_word(cpu.pc + i), 0);
  // A HALT ends every line, and to a run that nobody watches it is one more such cycle.
  if (!cpu.halted && fetched < most && !is_watched(board) &&
      board.read(low_word(cpu.pc + fetched)) == z80::halt_opcode) {
    cpu.halted = true;
    ++fetched;
  }
  const i64 cycles = cpu.halted ? most : fetched;
  if (cycles == 0) return;
  state.now += m1 * cycles;
  state.interrupt = cycles == last;
  cpu.pc = low_word(cpu.pc + fetched);
  cpu.r = low_byte((cpu.r & 0x80) | ((cpu.r + cycles) & 0x7F));
  cpu.q = 0;
}

/// With interrupts on, any other step must say what it leaves on A6, and is left to `step`.
void run_lazily(Board& board, Time until) {
  State& state = board.state;
  const z80::Registers& cpu = state.cpu;
  if (cpu.nmi_pending || cpu.after != z80::After::anything || state.interrupt) return;
  if (cpu.halted) return run_idle_cycles(board, std::min(until, state.scheduler.next()));
  const Time steady_until = board.steady_until();
  if (state.now >= steady_until) return;
  if (cpu.iff1 || !SteadyBus::can_run(cpu.pc))
    return run_idle_cycles(board, std::min(until, steady_until));
  board.chain_end = std::min({until, steady_until, state.now + longest_chain});
  is_watched(board) ? z80::Chain<WatchedBus>::run(WatchedBus(board))
                    : z80::Chain<FastBus>::run(FastBus(board));
}

void step(Board& board, Pace pace) {
  constexpr u16 nmi_address = 0x66;
  z80::Registers& cpu = board.state.cpu;
  const bool had_interrupts_on = cpu.iff1;
  u16 pins = 0;
  const CarefulBus bus(board, pace, pins);
  if (cpu.nmi_pending && cpu.after != z80::After::prefix_dd && cpu.after != z80::After::prefix_fd)
    bus.note_response(nmi_address);
  z80::Z80(cpu, bus).step();
  board.state.interrupt = had_interrupts_on && cpu.iff1 && !bit(pins, interrupt_pin);
}

}  // namespace

bool run(Board& board, Pace pace, Time until, const Condition& stop) {
  return run_board(
      board, pace, until, stop, [&](Time limit) { run_lazily(board, limit); },
      [&] { step(board, pace); });
}

}  // namespace tricycle::zx81
