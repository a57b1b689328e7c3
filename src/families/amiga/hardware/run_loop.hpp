// What the two CPUs' run loops share.
#pragma once

#include "families/amiga/debug/dos_monitor.hpp"
#include "families/amiga/hardware/board.hpp"

namespace tricycle::amiga {

/// Tells a probe, tripwires and a log of the CPU's response to an interrupt or an exception.
inline void mark_response(const Board& board, BusCycle::Kind kind, int number) {
  if (board.probe != nullptr) board.probe->note_response(kind);
  if (board.wires() != nullptr) board.wires()->note_response(kind);
  if (board.log() != nullptr)
    board.log()->push_back({.start = board.cpu_time(), .kind = kind, .data = low_word(number)});
}

/// Returns true if the last step has tripped a wire.
inline bool look_at_step(Board& board) {
  if (board.now > board.unwired_until()) board.run_chips();
  if (board.probe != nullptr) board.probe->after_step();
  return board.wires() != nullptr && board.wires()->is_tripped(board.pc());
}

void run_to_next_look(Board& board, auto& driver) {
  do {
    if (const Tripwires* wires = board.wires()) {
      driver.run([&board, wires](u32 pc) {
        return board.now <= board.unwired_until() && !wires->is_tripped(pc);
      });
    } else if (InstructionProbe* probe = board.probe) {
      driver.run([probe](u32 pc) { return probe->passes(pc & 0xFF'FFFF); });
    } else {
      driver.run([](u32 /*pc*/) { return true; });
    }
    if (look_at_step(board)) return;
    driver.sleep();
  } while (board.now < board.next_look);
}

/// For a run that nobody watches: looks every few lines for a loop that only waits.
void run_skipping_waits(Board& board, auto& driver) {
  if constexpr (requires { driver.try_to_skip(); }) {
    constexpr Ticks interval = slot_length * (4 * short_line);
    driver.try_to_skip();
    if (board.now >= board.next_look) return;
    board.next_look = std::min(board.next_look, board.now + interval);
  }
  run_to_next_look(board, driver);
}

/// As Machine::run. A `Driver` has the CPU: its `time()`; `run(may_go_on)` for a step, and more
/// while there is time and `may_go_on(pc)`; `sleep()` if it is stopped; and `hold()` for
/// Board::hold_cpu. It may have `try_to_skip()`.
template <class Driver>
bool run_frame(Board& board, DosMonitor& monitor, Time until, const Condition& stop) {
  Driver driver(board, monitor);
  const i64 frames = board.chipset.frames();
  Tripwires* const wires = board.wires();
  while (driver.time() < until && board.chipset.frames() == frames) {
    const bool looks_often = wires != nullptr ? wires->is_stepping : bool{stop};
    board.next_look = looks_often ? board.now : std::min(until, board.chipset.earliest_frame_end());
    if (board.is_cpu_held()) {
      driver.hold();
      look_at_step(board);
    } else if (board.skips_waits && !stop && board.is_unwatched()) {
      run_skipping_waits(board, driver);
    } else {
      run_to_next_look(board, driver);
    }
    if (board.now > std::min(board.wake(), board.unwired_until())) board.run_chips();
    const bool has_news = monitor.look();
    if (stop && (wires == nullptr || wires->is_tripped(board.pc()))) {
      board.catch_up();
      if (stop()) return true;
    }
    if (has_news) break;
  }
  return false;
}

bool run_68020(Board& board, DosMonitor& monitor, Time until, const Condition& stop);

}  // namespace tricycle::amiga
