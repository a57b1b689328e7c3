// From an opcode to a compile-time constant. Unlike a table of functions, a switch lets the
// compiler put every instruction inside the loop that runs them, and keep that loop's variables in
// the host's registers.
#pragma once

#include <type_traits>

#include "cores/base/types.hpp"

/// Compiles all that a function calls into it. Instrumented code would be too big for that.
#ifdef __SANITIZE_ADDRESS__
#define TRICYCLE_FLATTEN gnu::noinline
#else
#define TRICYCLE_FLATTEN gnu::flatten, gnu::noinline
#endif

namespace tricycle {

template <u8 value>
using Opcode = std::integral_constant<u8, value>;

/// Returns `action(Opcode<opcode>{})`. GCC would not flatten a caller through it, if it were
/// marked always_inline.
auto switch_on(u8 opcode, auto action) {
  // clang-format off
#define CASES_1(n)  case (n): return action(Opcode<(n)>{});
#define CASES_4(n)  CASES_1(n)  CASES_1((n) + 1)   CASES_1((n) + 2)   CASES_1((n) + 3)
#define CASES_16(n) CASES_4(n)  CASES_4((n) + 4)   CASES_4((n) + 8)   CASES_4((n) + 12)
#define CASES_64(n) CASES_16(n) CASES_16((n) + 16) CASES_16((n) + 32) CASES_16((n) + 48)
  switch (opcode) { CASES_64(0) CASES_64(64) CASES_64(128) CASES_64(192) }
#undef CASES_1
#undef CASES_4
#undef CASES_16
#undef CASES_64
  // clang-format on
  __builtin_unreachable();
}

}  // namespace tricycle
