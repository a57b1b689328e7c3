// When nobody watches a run, it jumps over the turns of loops that only wait.
//
// It leaves a whole turn to be run before the chain can end. That turn sets the flags.
#pragma once

#include "families/spectrum/hardware/board.hpp"

namespace tricycle::spectrum {

constexpr u8 djnz = 0x10;
constexpr u8 jr_nz = 0x20;
constexpr u8 in_a = 0xDB;

struct Skipped {
  Time until;
  int fetches = 0;
};

/// For DJNZ to itself, and for JR NZ to the byte before it.
Skipped skip_count(Board& board, Time now, u16 pc);
Skipped skip_polling(Board& board, Time now, u16 pc);

/// Adds that to a ChainBus.
template <class Plain>
class Skipping : public Plain {
 public:
  using Plain::Plain;

  template <u8 op>
  requires(op == djnz || op == jr_nz || op == in_a) bool may_wait(u16 address, u16 pc) {
    if (op == in_a) return this->board().deck.is_moving();
    return pc == low_word(op == djnz ? address : address - 1);
  }

  template <u8 op>
  int skip_turns(u16 pc) {
    const Skipped skipped = (op == in_a ? skip_polling : skip_count)(this->board(), this->time, pc);
    this->time = skipped.until;
    return skipped.fetches;
  }
};

}  // namespace tricycle::spectrum
