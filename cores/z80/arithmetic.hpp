// The Z80's ALU: results and flags, with no bus cycles.
#pragma once

#include <array>
#include <bit>

#include "cores/z80/registers.hpp"

namespace tricycle::z80 {

// Both are in the order of their opcode fields. SLL is undocumented.
enum class Alu { add, adc, sub, sbc, bit_and, bit_xor, bit_or, cp };
enum class Shift { rlc, rrc, rl, rr, sla, sra, sll, srl };

/// S, Z, Y, X and parity, by result.
inline constexpr std::array<u8, 256> szp_table = [] {
  std::array<u8, 256> table{};
  for (unsigned result = 0; result < 256; ++result) {
    table[result] = low_byte((result & (flag::s | flag::yx)) | flag_if(result == 0, flag::z) |
                             flag_if(std::popcount(result) % 2 == 0, flag::pv));
  }
  return table;
}();

constexpr int szp_flags(u8 result) { return szp_table[result]; }
constexpr int sz_flags(u8 result) { return szp_flags(result) & ~flag::pv; }
constexpr int parity_flag(u8 value) { return szp_flags(value) & flag::pv; }

/// H, V and C, from the carries into each bit of an addition or subtraction.
constexpr int carry_flags(int carries) {
  const int overflow = (carries >> 5 ^ carries >> 6) & flag::pv;  // into bit 7, or out of it
  return (carries & flag::h) | overflow | (carries >> 8 & flag::c);
}

inline u8 add(Registers& reg, u8 left, u8 right, int carry) {
  const int sum = left + right + carry;
  reg.set_flags(sz_flags(low_byte(sum)) | carry_flags(left ^ right ^ sum));
  return low_byte(sum);
}

inline u8 subtract(Registers& reg, u8 left, u8 right, int borrow) {
  const int difference = left - right - borrow;
  reg.set_flags(sz_flags(low_byte(difference)) | carry_flags(left ^ right ^ difference) | flag::n);
  return low_byte(difference);
}

template <Alu operation>
void accumulate(Registers& reg, u8 operand) {
  if constexpr (operation == Alu::add || operation == Alu::adc) {
    reg.a = add(reg, reg.a, operand, operation == Alu::adc ? reg.f & flag::c : 0);
  } else if constexpr (operation == Alu::sub || operation == Alu::sbc) {
    reg.a = subtract(reg, reg.a, operand, operation == Alu::sbc ? reg.f & flag::c : 0);
  } else if constexpr (operation == Alu::cp) {
    subtract(reg, reg.a, operand, 0);
    reg.set_flags((reg.f & ~flag::yx) | (operand & flag::yx));
  } else {
    if constexpr (operation == Alu::bit_and) reg.a &= operand;
    if constexpr (operation == Alu::bit_xor) reg.a ^= operand;
    if constexpr (operation == Alu::bit_or) reg.a |= operand;
    reg.set_flags(szp_flags(reg.a) | flag_if(operation == Alu::bit_and, flag::h));
  }
}

/// The flags of INC or DEC but for C, by result.
template <int direction>
inline constexpr std::array<u8, 256> count_table = [] {
  std::array<u8, 256> table{};
  for (int value = 0; value < 256; ++value) {
    const u8 result = low_byte(value + direction);
    table[result] = low_byte(sz_flags(result) | flag_if(direction < 0, flag::n) |
                             (carry_flags(value ^ 1 ^ (value + direction)) & ~flag::c));
  }
  return table;
}();

/// INC for a `direction` of 1, DEC for -1. Both keep C.
template <int direction>
u8 count(Registers& reg, u8 value) {
  const u8 result = low_byte(value + direction);
  reg.set_flags(count_table<direction>[result] | (reg.f & flag::c));
  return result;
}

/// ADC or SBC on 16 bits. The ALU takes a byte at a time, so all flags but Z are the high byte's.
template <Alu operation>
u16 carry_through(Registers& reg, u16 left, u16 right, int carry) {
  constexpr auto half = operation == Alu::adc ? add : subtract;
  const u8 low = half(reg, low_byte(left), low_byte(right), carry);
  const u8 high = half(reg, high_byte(left), high_byte(right), reg.f & flag::c);
  reg.set_flags(reg.f & ~flag_if(low != 0, flag::z));
  return word(high, low);
}

template <Shift operation>
u8 shift(Registers& reg, u8 value) {
  constexpr bool leftwards = static_cast<int>(operation) % 2 == 0;
  const bool out = bit(value, leftwards ? 7 : 0);
  bool in = operation == Shift::sll;
  if constexpr (operation == Shift::rlc || operation == Shift::rrc) in = out;
  if constexpr (operation == Shift::rl || operation == Shift::rr) in = bit(reg.f, 0);
  if constexpr (operation == Shift::sra) in = bit(value, 7);
  const u8 result =
      low_byte(leftwards ? value << 1 | flag_if(in, 0x01) : value >> 1 | flag_if(in, 0x80));
  reg.set_flags(szp_flags(result) | flag_if(out, flag::c));
  return result;
}

/// BIT. Y and X come from `leak`: the register tested, or W when the operand is in memory.
inline void test_bit(Registers& reg, int number, u8 value, u8 leak) {
  const int masked = value & 1 << number;
  reg.set_flags((reg.f & flag::c) | flag::h | (leak & flag::yx) | (masked & flag::s) |
                flag_if(masked == 0, flag::z | flag::pv));
}

inline void decimal_adjust(Registers& reg) {
  const bool low_digit = (reg.f & flag::h) != 0 || (reg.a & 0x0F) > 9;
  const bool high_digit = (reg.f & flag::c) != 0 || reg.a > 0x99;
  const int correction = (low_digit ? 0x06 : 0) | (high_digit ? 0x60 : 0);
  const u8 result = low_byte((reg.f & flag::n) != 0 ? reg.a - correction : reg.a + correction);
  reg.set_flags(szp_flags(result) | (reg.f & flag::n) | ((reg.a ^ result) & flag::h) |
                flag_if(high_digit, flag::c));
  reg.a = result;
}

/// The opcodes' `cc` field: NZ, Z, NC, C, PO, PE, P, M.
template <int cc>
bool holds(const Registers& reg) {
  constexpr std::array tested{flag::z, flag::c, flag::pv, flag::s};
  return ((reg.f & tested[cc / 2]) != 0) == bit(cc, 0);
}

}  // namespace tricycle::z80
