// Matching 8-bit opcodes against their layout, for decoders and disassemblers.
#pragma once

#include "cores/base/types.hpp"

namespace tricycle {

/// An opcode as a data sheet draws it, bit 7 first: "01rrr110". A letter matches either value.
class Pattern {
 public:
  // Implicit, so that tables read like the data sheet.
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr Pattern(const char* drawing) : mask_and_bits_(encode(drawing)) {}

  [[nodiscard]] constexpr bool matches(u8 opcode) const {
    return (opcode & mask_and_bits_ >> 8) == (mask_and_bits_ & 0xFF);
  }

 private:
  // The compiler asks this a hundred thousand times. It remembers a function's answers, but not a
  // constructor's.
  static constexpr int encode(const char* drawing) {
    int both = 0;
    for (int place = 0x80; place != 0; place >>= 1, ++drawing) {
      if (*drawing == '1') both |= place;
      if (*drawing <= '1') both |= place << 8;
    }
    return both;
  }

  int mask_and_bits_;
};

constexpr bool is(u8 opcode, Pattern pattern) { return pattern.matches(opcode); }

}  // namespace tricycle
