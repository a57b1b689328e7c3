#include "families/spectrum/hardware/run.hpp"

#include "cores/z80/run.hpp"
#include "cores/z80/z80.hpp"
#include "families/spectrum/hardware/careful_bus.hpp"
#include "families/spectrum/hardware/chain_buses.hpp"
#include "families/spectrum/hardware/rzx_player.hpp"
#include "families/spectrum/hardware/rzx_recorder.hpp"
#include "machine/run_driver.hpp"

namespace tricycle::spectrum {
namespace {

/// The M1 cycles of a HALT.
void sleep(Board& board, Time until) {
  constexpr Ticks m1{4};
  Bus<Pace::lazy> bus(board);
  z80::Z80 cpu(board.state.cpu, bus);
  if (!cpu.asleep() || bus.now() >= until) return;
  const u16 pc = board.state.cpu.pc;
  i64 cycles = 0;
  if (board.is_contended(pc)) {
    for (; bus.now() < until; ++cycles) bus.fetch(pc);
    bus.finish();
  } else {
    cycles = (until - bus.now() + m1 - Ticks{1}) / m1;
    board.state.now += m1 * cycles;
  }
  cpu.sleep(cycles);
}

/// Runs ordinary instructions or sleeps in a HALT, up to `until` or the next deadline.
void run_lazily(Board& board, Time until) {
  const State& state = board.state;
  if (board.is_refresh_contended()) return;
  until = std::min(until, state.scheduler.next());
  if (board.hardware.is_late) {
    // Only the careful bus notes what `is_interrupt_seen` needs.
    constexpr Ticks longest_instruction{32};
    until = std::min(until, state.scheduler.deadline(Event::frame_end) - longest_instruction);
  }
  if (board.player != nullptr) until = std::min(until, board.player->limit());
  if (state.now >= until) return;
  if (state.cpu.halted) return sleep(board, until);
  board.chain_end = std::min(until, state.now + longest_chain);
  if (board.digest != nullptr) return z80::Chain<DigestingBus>::run(DigestingBus(board));
  can_run_fast(board, state.cpu.pc) ? z80::Chain<FastBus>::run(FastBus(board))
                                    : z80::Chain<OrdinaryBus>::run(OrdinaryBus(board));
}

bool settle(Board& board) {
  board.draw_past_writes();
  const u32 fetches = std::exchange(board.state.cpu.fetches, 0);
  const bool frame_ended =
      board.player != nullptr ? board.player->follow(fetches) : handle_due_events(board);
  if (board.rzx_recorder != nullptr) board.rzx_recorder->follow(fetches, frame_ended);
  return frame_ended;
}

}  // namespace

bool run(Board& board, Pace pace, Time until, const Condition& stop) {
  return run_board(
      board, pace, until, stop, [&](Time limit) { run_lazily(board, limit); },
      [&] { z80::Z80(board.state.cpu, CarefulBus(board, pace)).step(); }, settle);
}

}  // namespace tricycle::spectrum
