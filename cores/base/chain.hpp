// Threaded dispatch. Each instruction's function ends by jumping to the next one's, so the host has
// a jump of its own to predict after each opcode.
//
// A link that has a call in it, however rare, saves the host's registers each time that it runs. So
// buses put off what they can until the chain has ended.
#pragma once

#include <concepts>

#include "cores/base/clock.hpp"

// GCC makes tail calls by itself, when it optimises.
#if __has_cpp_attribute(clang::musttail)
#define TRICYCLE_TAIL_CALL [[clang::musttail]]
#else
#define TRICYCLE_TAIL_CALL
#endif

/// Compiles all that a link calls into it. Instrumented code would be too big for that.
#ifdef __SANITIZE_ADDRESS__
#define TRICYCLE_FLATTEN
#else
#define TRICYCLE_FLATTEN [[gnu::flatten]]
#endif

namespace tricycle {

/// A bus ends each chain within this, so that the stack has room even without tail calls.
constexpr Ticks longest_chain{6144};

/// A link takes PC as a whole register, and so need not clear the rest.
constexpr u16 known_address(std::size_t pc) {
  if (pc > 0xFFFF) __builtin_unreachable();
  return low_word(pc);
}

/// An 8-bit CPU's bus that is made anew in each link, from what fits in the host's registers: the
/// time, and one more word that it may have `carried()`.
///
/// `goes_on(pc)` is asked after each instruction. It says that there is time for another, and that
/// no interrupt has come that the CPU has not been told of. `finish()` ends the chain.
template <class T>
concept ChainBus = requires(T bus, typename T::Board& board, u16 pc) {
  T(board, bus.now(), bus.carried());
  bus.registers();
  { bus.goes_on(pc) } -> std::same_as<bool>;
  bus.finish();
};

}  // namespace tricycle
