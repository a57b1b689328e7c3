// The 6803's ALU: results and flags, with no bus cycles.
#pragma once

#include <array>

#include "cores/m6803/registers.hpp"

namespace tricycle::m6803 {

constexpr int nzv = flag::n | flag::z | flag::v;
constexpr int nzvc = nzv | flag::c;

template <class T>
constexpr int sign_bit = 8 * sizeof(T) - 1;

inline constexpr std::array<u8, 256> nz_table = [] {
  std::array<u8, 256> table{flag::z};
  for (std::size_t result = 0x80; result < table.size(); ++result) table[result] = flag::n;
  return table;
}();

constexpr int nz_flags(u8 result) { return nz_table[result]; }
constexpr int nz_flags(u16 result) {
  return (result >> 12 & flag::n) | flag_if(result == 0, flag::z);
}

/// As a load, a store or a logical operation: N and Z from the value, V clear.
template <class T>
T test(Registers& reg, T value) {
  reg.set_flags(nzv, nz_flags(value));
  return value;
}

/// Those of H, V and C that are `changed`, by the carries into the top four bits and out of them.
template <int changed>
inline constexpr std::array<u8, 32> carry_table = [] {
  std::array<u8, 32> table{};
  for (unsigned into = 0; into < table.size(); ++into) {
    table[into] = low_byte(changed & (flag_if(bit(into, 0), flag::h) |
                                      flag_if(bit(into, 3) != bit(into, 4), flag::v) |
                                      flag_if(bit(into, 4), flag::c)));
  }
  return table;
}();

/// The flags of a sum or a difference that has not been cut to size yet.
template <class T, int changed>
T finish_sum(Registers& reg, u32 left, u32 right, u32 result) {
  const u32 carries = (left ^ right ^ result) >> (sign_bit<T> - 3) & 31;
  reg.set_flags(changed, nz_flags(static_cast<T>(result)) | carry_table<changed>[carries]);
  return static_cast<T>(result);
}

/// Only 8-bit additions change H.
template <class T>
T add(Registers& reg, T left, T right, int carry = 0) {
  return finish_sum<T, (sizeof(T) == 1 ? nzvc | flag::h : nzvc)>(reg, left, right,
                                                                 left + right + carry);
}

template <class T>
T subtract(Registers& reg, T left, T right, int borrow = 0) {
  return finish_sum<T, nzvc>(reg, left, right, left - right - borrow);
}

/// After any shift, V is N exclusive-or C.
template <class T>
T finish_shift(Registers& reg, T result, bool out) {
  reg.set_flags(nzvc, nz_flags(result) | flag_if(out, flag::c) |
                          flag_if(bit(result, sign_bit<T>) != out, flag::v));
  return result;
}

/// By the low four bits of opcodes $80 to $FF.
enum class Binary { sub, cmp, sbc, bit_and = 4, bit_test, lda, eor = 8, adc, ora, add };

template <Binary operation>
void accumulate(Registers& reg, u8& accumulator, u8 operand) {
  const int carry = reg.cc & flag::c;
  if constexpr (operation == Binary::sub) accumulator = subtract(reg, accumulator, operand);
  if constexpr (operation == Binary::cmp) subtract(reg, accumulator, operand);
  if constexpr (operation == Binary::sbc) accumulator = subtract(reg, accumulator, operand, carry);
  if constexpr (operation == Binary::bit_and) test(reg, accumulator &= operand);
  if constexpr (operation == Binary::bit_test) test(reg, low_byte(accumulator & operand));
  if constexpr (operation == Binary::lda) test(reg, accumulator = operand);
  if constexpr (operation == Binary::eor) test(reg, accumulator ^= operand);
  if constexpr (operation == Binary::adc) accumulator = add(reg, accumulator, operand, carry);
  if constexpr (operation == Binary::ora) test(reg, accumulator |= operand);
  if constexpr (operation == Binary::add) accumulator = add(reg, accumulator, operand);
}

/// By the low four bits of opcodes $40 to $7F. Those in brackets are undocumented:
/// [neg_test] only sets flags, [ngc] takes the carry too, [lsr_alias] is LSR, and [dec_carry] sets
/// the carry.
enum class Unary {
  neg,
  neg_test,
  ngc,
  com,
  lsr,
  lsr_alias,
  ror,
  asr,
  asl,
  rol,
  dec,
  dec_carry,
  inc,
  tst,
  clr = 15
};

constexpr bool stores_result(Unary operation) {
  return operation != Unary::tst && operation != Unary::neg_test;
}

inline u8 modify(Unary operation, Registers& reg, u8 value) {
  const int carry = reg.cc & flag::c;
  switch (operation) {
    case Unary::neg:
    case Unary::neg_test: return subtract<u8>(reg, 0, value);
    case Unary::ngc: return subtract<u8>(reg, 0, value, carry);
    case Unary::com: reg.cc |= flag::c; return test(reg, low_byte(~value));
    case Unary::lsr:
    case Unary::lsr_alias: return finish_shift(reg, low_byte(value >> 1), bit(value, 0));
    case Unary::ror: return finish_shift(reg, low_byte(carry << 7 | value >> 1), bit(value, 0));
    case Unary::asr: return finish_shift(reg, low_byte((value & 0x80) | value >> 1), bit(value, 0));
    case Unary::asl: return finish_shift(reg, low_byte(value << 1), bit(value, 7));
    case Unary::rol: return finish_shift(reg, low_byte(value << 1 | carry), bit(value, 7));
    case Unary::dec_carry: reg.set_flags(flag::c, flag_if(value != 0, flag::c)); [[fallthrough]];
    case Unary::dec: return finish_sum<u8, nzv>(reg, value, 1, value - 1);
    case Unary::inc: return finish_sum<u8, nzv>(reg, value, 1, value + 1);
    case Unary::tst: reg.set_flags(nzvc, nz_flags(value)); return value;
    case Unary::clr: break;
  }
  return subtract<u8>(reg, 0, 0);
}

/// The data sheet leaves V undefined; it is cleared, as in MAME.
inline void decimal_adjust(Registers& reg) {
  const bool low_digit = reg.has(flag::h) || (reg.a & 0x0F) > 9;
  const bool high_digit = reg.has(flag::c) || reg.a > 0x99;
  reg.a = test(reg, low_byte(reg.a + (low_digit ? 0x06 : 0) + (high_digit ? 0x60 : 0)));
  reg.set_flags(flag::c, flag_if(high_digit, flag::c));
}

/// By the low four bits of opcodes $20 to $2F, which come in opposite pairs.
template <int condition>
bool holds(const Registers& reg) {
  constexpr std::array<u8, 8> tested{0,       flag::c | flag::z, flag::c, flag::z,
                                     flag::v, flag::n,           0,       flag::z};
  const bool less = condition >= 12 && reg.has(flag::n) != reg.has(flag::v);
  return (less || reg.has(tested[condition / 2])) == bit(condition, 0);
}

}  // namespace tricycle::m6803
