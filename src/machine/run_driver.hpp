// Machine::run for a board whose CPU has a fast loop for ordinary instructions, and a careful step.
#pragma once

#include "machine/family.hpp"

namespace tricycle {

/// Returns true if a frame ended.
constexpr auto handle_due_events = [](auto& board) {
  return board.state.now >= board.state.scheduler.next() && board.handle_events();
};

/// Whether its chains need the bus that serves a digest, a probe and tripwires.
constexpr bool is_watched(const auto& board) {
  return board.digest != nullptr || board.probe != nullptr || board.wires != nullptr;
}

/// `run_lazily(until)` goes no further than the board's next deadline, and may do nothing at all.
/// `step()` runs one step of any kind, and fills the board's log. `settle` follows either.
template <class Board, class Settle = decltype(handle_due_events)>
bool run_board(Board& board, Pace pace, Time until, const Condition& stop, auto run_lazily,
               auto step, Settle settle = handle_due_events) {
  auto& state = board.state;
  board.wire_page = board.wires != nullptr ? &board.wires->page_of(0) : &Tripwires::bare_page;
  bool stopped = false;
  bool frame_ended = false;
  const bool is_left_alone =
      pace == Pace::lazy && !stop && board.log == nullptr && !is_watched(board);
  const auto looks_often = [&] {
    return board.wires != nullptr ? board.wires->is_stepping : bool{stop};
  };
  while (state.now < until && !stopped && !frame_ended) {
    const Time start = state.now;
    if (is_left_alone || (pace == Pace::lazy && board.log == nullptr))
      run_lazily(!is_left_alone && looks_often() ? start + Ticks{1} : until);
    if (state.now == start) step();
    frame_ended = settle(board);
    if (is_left_alone) continue;
    if (board.wires != nullptr) board.wires->settle();
    if (board.probe != nullptr) board.probe->after_step();
    stopped = stop && (board.wires == nullptr || board.wires->is_tripped(state.cpu.pc)) && stop();
  }
  board.catch_up();
  return stopped;
}

}  // namespace tricycle
