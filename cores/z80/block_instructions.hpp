// Block transfer, search, input and output. `direction` is 1 for LDI and its like, -1 for LDD.
//
// A repeating form does one byte and points PC back at itself. That extra machine cycle disturbs
// the flags, which an interrupt or self-overwriting code can see (measured by Patrik Rak's z80full
// and z80memptr, in their "->NOP'" cases).
#pragma once

#include "cores/z80/arithmetic.hpp"
#include "cores/z80/registers.hpp"

namespace tricycle::z80 {

/// Y and X of a transfer or search are bits 1 and 3 of an internal sum.
constexpr int block_yx_flags(int sum) { return (sum & flag::x) | flag_if(bit(sum, 1), flag::y); }

void repeat_instruction(auto& cpu) {
  Registers& reg = cpu.reg;
  cpu.idle(5);
  cpu.set_pc(low_word(cpu.pc - 2));
  reg.wz = low_word(cpu.pc + 1);
  reg.set_flags((reg.f & ~flag::yx) | (high_byte(cpu.pc) & flag::yx));
}

template <int direction, bool repeats>
void ldi(auto& cpu) {
  Registers& reg = cpu.reg;
  const u8 value = cpu.read(reg.hl);
  cpu.write(reg.de, value);
  cpu.idle(2);
  reg.hl = low_word(reg.hl + direction);
  reg.de = low_word(reg.de + direction);
  --reg.bc;
  reg.set_flags((reg.f & (flag::s | flag::z | flag::c)) | block_yx_flags(reg.a + value) |
                flag_if(reg.bc != 0, flag::pv));
  if (repeats && reg.bc != 0) repeat_instruction(cpu);
}

template <int direction, bool repeats>
void cpi(auto& cpu) {
  Registers& reg = cpu.reg;
  const int carry = reg.f & flag::c;
  const u8 difference = subtract(reg, reg.a, cpu.read(reg.hl), 0);
  cpu.idle(5);
  reg.hl = low_word(reg.hl + direction);
  reg.wz = low_word(reg.wz + direction);
  --reg.bc;
  const int half_borrow = (reg.f & flag::h) != 0 ? 1 : 0;
  reg.set_flags((reg.f & (flag::s | flag::z | flag::h | flag::n)) | carry |
                block_yx_flags(difference - half_borrow) | flag_if(reg.bc != 0, flag::pv));
  if (repeats && reg.bc != 0 && difference != 0) repeat_instruction(cpu);
}

/// The flags of block input and output come from adding the byte moved to `addend`.
template <bool repeats>
void finish_block_io(auto& cpu, u8 value, u8 addend) {
  Registers& reg = cpu.reg;
  const u8 b = high_byte(reg.bc);
  const int sum = value + addend;
  const bool carry = sum > 0xFF;
  const bool negative = bit(value, 7);
  reg.set_flags(sz_flags(b) | flag_if(negative, flag::n) | flag_if(carry, flag::h | flag::c) |
                parity_flag(low_byte((sum & 7) ^ b)));
  if (!repeats || b == 0) return;

  // In the extra cycle B passes through the ALU with that carry added or taken away.
  repeat_instruction(cpu);
  const int adjusted = carry ? b + (negative ? -1 : 1) : b;
  const int odd = parity_flag(adjusted & 7) ^ flag::pv;
  reg.set_flags(((reg.f & ~flag::h) ^ odd) | ((adjusted ^ b) & flag::h));
}

template <int direction, bool repeats>
void ini(auto& cpu) {
  Registers& reg = cpu.reg;
  cpu.idle(1);
  const u8 value = cpu.in(reg.bc);
  reg.wz = low_word(reg.bc + direction);
  reg.bc -= 0x100;
  cpu.write(reg.hl, value);
  reg.hl = low_word(reg.hl + direction);
  finish_block_io<repeats>(cpu, value, low_byte(reg.bc + direction));
}

template <int direction, bool repeats>
void outi(auto& cpu) {
  Registers& reg = cpu.reg;
  cpu.idle(1);
  const u8 value = cpu.read(reg.hl);
  reg.bc -= 0x100;
  reg.wz = low_word(reg.bc + direction);
  cpu.out(reg.bc, value);
  reg.hl = low_word(reg.hl + direction);
  finish_block_io<repeats>(cpu, value, low_byte(reg.hl));
}

}  // namespace tricycle::z80
