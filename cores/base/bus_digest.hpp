// A running hash of the CPU's bus cycles, for regression traces. Its values are stored in them:
// docs/formats.md defines it, and it must never change.
#pragma once

#include <bit>

#include "cores/base/clock.hpp"

namespace tricycle {

class BusDigest {
 public:
  /// The pins do not tell a fetch from a read on every CPU, so a fetch is a read.
  enum class Access : u8 { read, write, in, out };

  /// For a cycle that carried data and ended at `end`, waits included. The address has up to 24
  /// bits. The fetches of a halted Z80 are left out, so that they can still be skipped.
  [[gnu::always_inline]] void add(Time end, Access access, u32 address, u16 data) {
    const u64 cycle = static_cast<u64>(end.count) << 42 | static_cast<u64>(access) << 40 |
                      u64{data} << 24 | address;
    // Each step can be undone, so one wrong cycle always leaves a different value.
    value_ = std::rotl(value_ ^ cycle, 23) * 0x9E3779B97F4A7C15;
  }

  [[nodiscard]] u64 value() const { return value_; }

 private:
  u64 value_ = 0;
};

}  // namespace tricycle
