#include "machines/spectrum/run.hpp"

#include <algorithm>

#include "cores/z80/z80.hpp"
#include "machines/spectrum/careful_bus.hpp"

namespace tricycle::spectrum {
namespace {

/// Runs to the next deadline as fast as it can.
void run_lazily(z80::Z80<Bus<Pace::lazy>>& cpu, Board& board, Time until) {
  State& state = board.state;
  // An instruction can bring the next deadline forward.
  while (state.now < until && state.now < state.scheduler.next()) {
    if (cpu.asleep() && !board.is_contended(state.cpu.pc)) [[unlikely]] {
      constexpr Ticks m1{4};
      const i64 steps = (std::min(until, state.scheduler.next()) - state.now + m1 - Ticks{1}) / m1;
      cpu.sleep(steps);
      state.now += m1 * steps;
    } else {
      cpu.step();
    }
  }
}

template <class AnyBus>
bool run_on(AnyBus bus, Board& board, Time until, const Condition& stop) {
  z80::Z80 cpu(board.state.cpu, bus);
  while (board.state.now < until) {
    if constexpr (std::is_same_v<AnyBus, Bus<Pace::lazy>>) {
      stop ? cpu.step() : run_lazily(cpu, board, until);
    } else {
      cpu.step();
    }
    const bool frame_ended =
        board.state.now >= board.state.scheduler.next() && board.handle_events();
    if (stop && stop()) return true;
    if (frame_ended) break;
  }
  return false;
}

}  // namespace

bool run(Board& board, Pace pace, Time until, const Condition& stop) {
  const bool stopped = pace == Pace::lazy && board.log == nullptr && board.digest == nullptr
                           ? run_on(Bus<Pace::lazy>(board), board, until, stop)
                           : run_on(CarefulBus(board, pace), board, until, stop);
  board.catch_up();
  return stopped;
}

}  // namespace tricycle::spectrum
