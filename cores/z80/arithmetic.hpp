// The Z80's ALU: results and flags, with no bus cycles.
#pragma once

#include <array>
#include <bit>

#include "cores/z80/registers.hpp"

namespace tricycle::z80 {

// Both are in the order of their opcode fields. SLL is undocumented.
enum class Alu { add, adc, sub, sbc, bit_and, bit_xor, bit_or, cp };
enum class Shift { rlc, rrc, rl, rr, sla, sra, sll, srl };

/// One object, so that the host needs one address for them all.
struct FlagTables {
  std::array<u8, 256> szp;       ///< S, Z, Y, X and parity, by result.
  std::array<u8, 256> sz;        ///< The same without parity.
  std::array<u8, 256> compared;  ///< S, Z and N.
  std::array<u8, 32> hvc;        ///< H, V and C, by the carries into bits 4 to 8.
};

inline constexpr FlagTables flag_tables = [] {
  FlagTables tables{};
  for (unsigned result = 0; result < 256; ++result) {
    tables.sz[result] = low_byte((result & (flag::s | flag::yx)) | flag_if(result == 0, flag::z));
    tables.compared[result] = low_byte((tables.sz[result] & ~flag::yx) | flag::n);
    tables.szp[result] =
        low_byte(tables.sz[result] | flag_if(std::popcount(result) % 2 == 0, flag::pv));
  }
  for (unsigned into = 0; into < 32; ++into) {
    tables.hvc[into] =
        low_byte(flag_if(bit(into, 0), flag::h) | flag_if(bit(into, 3) != bit(into, 4), flag::pv) |
                 flag_if(bit(into, 4), flag::c));
  }
  return tables;
}();

constexpr int szp_flags(u8 result) { return flag_tables.szp[result]; }
constexpr int sz_flags(u8 result) { return flag_tables.sz[result]; }
constexpr int parity_flag(u8 value) { return szp_flags(value) & flag::pv; }

/// H, V and C, from the carries into each bit of an addition or subtraction.
constexpr int carry_flags(u32 carries) { return flag_tables.hvc[carries >> 4 & 31]; }

inline u8 add(Registers& reg, u32 left, u32 right, u32 carry) {
  const u32 sum = left + right + carry;
  reg.set_flags(sz_flags(low_byte(sum)) | carry_flags(left ^ right ^ sum));
  return low_byte(sum);
}

inline u8 subtract(Registers& reg, u32 left, u32 right, u32 borrow) {
  const u32 difference = left - right - borrow;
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
    const u32 difference = u32{reg.a} - operand;
    reg.set_flags(flag_tables.compared[low_byte(difference)] | (operand & flag::yx) |
                  carry_flags(difference ^ operand ^ reg.a));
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

// The ALU takes 16 bits a byte at a time, so all flags but Z are the high byte's.

inline u16 add_words(Registers& reg, u32 left, u32 right) {
  const u32 sum = left + right;
  reg.set_flags((reg.f & (flag::s | flag::z | flag::pv)) | (high_byte(sum) & flag::yx) |
                (high_byte(left ^ right ^ sum) & flag::h) | low_byte(sum >> 16));
  return low_word(sum);
}

/// ADC or SBC.
template <Alu operation>
u16 carry_through(Registers& reg, u32 left, u32 right) {
  const u32 carry = reg.f & flag::c;
  const u32 result = operation == Alu::adc ? left + right + carry : left - right - carry;
  reg.set_flags(
      (high_byte(result) & (flag::s | flag::yx)) | flag_if(low_word(result) == 0, flag::z) |
      carry_flags((left ^ right ^ result) >> 8) | flag_if(operation == Alu::sbc, flag::n));
  return low_word(result);
}

constexpr bool is_leftwards(Shift operation) { return static_cast<int>(operation) % 2 == 0; }

/// 0 or 1, and so the new C.
template <Shift operation>
constexpr int shifted_out(u8 value) {
  return is_leftwards(operation) ? value >> 7 : value & 1;
}

template <Shift operation>
constexpr u8 shifted(u8 value, int carry) {
  int in = operation == Shift::sll ? 1 : 0;
  if constexpr (operation == Shift::rlc || operation == Shift::rrc)
    in = shifted_out<operation>(value);
  if constexpr (operation == Shift::rl || operation == Shift::rr) in = carry;
  if constexpr (operation == Shift::sra) in = value >> 7;
  return low_byte(is_leftwards(operation) ? value << 1 | in : value >> 1 | in << 7);
}

template <Shift operation>
u8 shift(Registers& reg, u8 value) {
  const u8 result = shifted<operation>(value, reg.f & flag::c);
  reg.set_flags(szp_flags(result) | shifted_out<operation>(value));
  return result;
}

/// BIT. Y and X come from `leak`: the register tested, or W when the operand is in memory.
inline void test_bit(Registers& reg, int number, u8 value, u8 leak) {
  const int is_clear = ~value >> number & 1;
  reg.set_flags((reg.f & flag::c) | flag::h | (leak & flag::yx) | (value & 1 << number & flag::s) |
                is_clear * (flag::z | flag::pv));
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
