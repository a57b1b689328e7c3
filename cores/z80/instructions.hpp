// The Z80's instructions, in the groups and with the operand names of Zilog's manual (UM0080).
// Each starts after its opcode fetch. Where a DD or FD prefix may apply, `hl` is HL, IX or IY.
#pragma once

#include <utility>

#include "cores/z80/arithmetic.hpp"
#include "cores/z80/registers.hpp"

namespace tricycle::z80 {

// ---- Addressing

/// The address meant by (HL), (IX+d) or (IY+d).
template <Pair hl>
u16 memory_operand(auto& cpu) {
  if constexpr (hl == Pair::hl) {
    return cpu.reg.hl;
  } else {
    cpu.reg.wz = low_word(pair<hl>(cpu.reg) + sign_extend(cpu.next_byte()));
    cpu.idle(5);
    return cpu.reg.wz;
  }
}

/// (IX+d) followed by one more byte, whose read hides three of the addition's five clocks.
/// Leaves the address in WZ and returns that byte.
template <Pair index>
u8 displace_and_read_next(auto& cpu) {
  cpu.reg.wz = low_word(pair<index>(cpu.reg) + sign_extend(cpu.next_byte()));
  const u8 next = cpu.next_byte();
  cpu.idle(2);
  return next;
}

template <Reg r, Pair hl>
u8 read_operand(auto& cpu) {
  if constexpr (r == Reg::memory) {
    return cpu.read(memory_operand<hl>(cpu));
  } else {
    return get<r>(cpu.reg);
  }
}

/// Read, modify, write. Returns the new value.
u8 modify_memory(auto& cpu, u16 address, auto operation) {
  const u8 result = operation(cpu.reg, cpu.read(address));
  cpu.idle(1);
  cpu.write(address, result);
  return result;
}

template <Reg r, Pair hl>
void modify_operand(auto& cpu, auto operation) {
  if constexpr (r == Reg::memory) {
    modify_memory(cpu, memory_operand<hl>(cpu), operation);
  } else {
    set<r>(cpu.reg, operation(cpu.reg, get<r>(cpu.reg)));
  }
}

// ---- 8-bit loads

template <Reg to, Reg from, Pair hl>
void ld_r_r(auto& cpu) {
  if constexpr (to == Reg::memory) {
    cpu.write(memory_operand<hl>(cpu), get<from>(cpu.reg));
  } else {
    set<to>(cpu.reg, read_operand<from, hl>(cpu));
  }
}

template <Reg r, Pair hl>
void ld_r_n(auto& cpu) {
  if constexpr (r != Reg::memory) {
    set<r>(cpu.reg, cpu.next_byte());
  } else if constexpr (hl == Pair::hl) {
    cpu.write(cpu.reg.hl, cpu.next_byte());
  } else {
    const u8 n = displace_and_read_next<hl>(cpu);
    cpu.write(cpu.reg.wz, n);
  }
}

void load_a(auto& cpu, u16 address) {
  cpu.reg.a = cpu.read(address);
  cpu.reg.wz = low_word(address + 1);
}

void store_a(auto& cpu, u16 address) {
  cpu.write(address, cpu.reg.a);
  cpu.reg.wz = word(cpu.reg.a, low_byte(address + 1));
}

template <Pair dd>
void ld_a_at_dd(auto& cpu) {
  load_a(cpu, pair<dd>(cpu.reg));
}

template <Pair dd>
void ld_at_dd_a(auto& cpu) {
  store_a(cpu, pair<dd>(cpu.reg));
}

void ld_a_at_nn(auto& cpu) { load_a(cpu, cpu.next_word()); }
void ld_at_nn_a(auto& cpu) { store_a(cpu, cpu.next_word()); }

void ld_i_a(auto& cpu) {
  cpu.idle(1);
  cpu.reg.i = cpu.reg.a;
  // For a bus that takes no refresh addresses, but cares where they point.
  if constexpr (requires { cpu.bus.heed_refresh_page(); }) cpu.bus.heed_refresh_page();
}

void ld_r_a(auto& cpu) {
  cpu.idle(1);
  cpu.set_r(cpu.reg.a);
}

void load_a_with_iff2(auto& cpu, u8 value) {
  Registers& reg = cpu.reg;
  cpu.idle(1);
  reg.a = value;
  reg.set_flags((reg.f & flag::c) | sz_flags(reg.a) | flag_if(reg.iff2, flag::pv));
  reg.after = After::ld_a_ir;
}

void ld_a_i(auto& cpu) { load_a_with_iff2(cpu, cpu.reg.i); }
void ld_a_r(auto& cpu) { load_a_with_iff2(cpu, cpu.r()); }

// ---- 16-bit loads

template <Pair dd>
void ld_dd_nn(auto& cpu) {
  pair<dd>(cpu.reg) = cpu.next_word();
}

template <Pair dd>
void ld_dd_at_nn(auto& cpu) {
  const u16 address = cpu.next_word();
  pair<dd>(cpu.reg) = cpu.read_word(address);
  cpu.reg.wz = low_word(address + 1);
}

template <Pair dd>
void ld_at_nn_dd(auto& cpu) {
  const u16 address = cpu.next_word();
  const u16 value = pair<dd>(cpu.reg);
  cpu.reg.wz = low_word(address + 1);
  cpu.write(address, low_byte(value));
  cpu.write(low_word(address + 1), high_byte(value));
}

template <Pair hl>
void ld_sp_hl(auto& cpu) {
  cpu.idle(2);
  cpu.reg.sp = pair<hl>(cpu.reg);
}

template <Pair qq>
void push_qq(auto& cpu) {
  cpu.idle(1);
  cpu.push(pair<qq>(cpu.reg));
}

void push_af(auto& cpu) {
  cpu.idle(1);
  cpu.push(cpu.reg.af());
}

template <Pair qq>
void pop_qq(auto& cpu) {
  pair<qq>(cpu.reg) = cpu.pop();
}

void pop_af(auto& cpu) { cpu.reg.set_af(cpu.pop()); }

// ---- Exchanges

void ex_de_hl(auto& cpu) { std::swap(cpu.reg.de, cpu.reg.hl); }
void ex_af_af(auto& cpu) { cpu.reg.set_af(std::exchange(cpu.reg.af_alt, cpu.reg.af())); }

void exx(auto& cpu) {
  std::swap(cpu.reg.bc, cpu.reg.bc_alt);
  std::swap(cpu.reg.de, cpu.reg.de_alt);
  std::swap(cpu.reg.hl, cpu.reg.hl_alt);
}

template <Pair hl>
void ex_at_sp_hl(auto& cpu) {
  cpu.reg.wz = cpu.pop();
  cpu.idle(1);
  cpu.push(std::exchange(pair<hl>(cpu.reg), cpu.reg.wz));
  cpu.idle(2);
}

// ---- 8-bit arithmetic

template <Alu operation, Reg r, Pair hl>
void alu_r(auto& cpu) {
  accumulate<operation>(cpu.reg, read_operand<r, hl>(cpu));
}

template <Alu operation>
void alu_n(auto& cpu) {
  accumulate<operation>(cpu.reg, cpu.next_byte());
}

template <int direction, Reg r, Pair hl>
void inc_dec_r(auto& cpu) {
  modify_operand<r, hl>(cpu, count<direction>);
}

// ---- General-purpose arithmetic and CPU control

void daa(auto& cpu) { decimal_adjust(cpu.reg); }
void neg(auto& cpu) { cpu.reg.a = subtract(cpu.reg, 0, cpu.reg.a, 0); }

void cpl(auto& cpu) {
  Registers& reg = cpu.reg;
  reg.a ^= 0xFF;
  reg.set_flags((reg.f & ~flag::yx) | (reg.a & flag::yx) | flag::h | flag::n);
}

/// On Zilog's parts Y and X are A's, ORed with their old values unless the instruction before
/// computed them (measured by Patrik Rak: z80ccf).
void replace_carry(auto& cpu, int carries) {
  Registers& reg = cpu.reg;
  const int yx = ((cpu.previous_q ^ reg.f) | reg.a) & flag::yx;
  reg.set_flags((reg.f & (flag::s | flag::z | flag::pv)) | yx | carries);
}

void scf(auto& cpu) { replace_carry(cpu, flag::c); }
void ccf(auto& cpu) { replace_carry(cpu, (cpu.reg.f & flag::c) != 0 ? flag::h : flag::c); }

void nop(auto& /*cpu*/) {}
void halt(auto& cpu) { cpu.reg.halted = true; }
void di(auto& cpu) { cpu.reg.iff1 = cpu.reg.iff2 = false; }

void ei(auto& cpu) {
  cpu.reg.iff1 = cpu.reg.iff2 = true;
  cpu.reg.after = After::ei;
}

template <u8 mode>
void im(auto& cpu) {
  cpu.reg.im = mode;
}

// ---- 16-bit arithmetic

template <Pair hl, Pair ss>
void add_hl_ss(auto& cpu) {
  Registers& reg = cpu.reg;
  cpu.idle(7);
  reg.wz = low_word(pair<hl>(reg) + 1);
  pair<hl>(reg) = add_words(reg, pair<hl>(reg), pair<ss>(reg));
}

template <Alu operation, Pair ss>
void adc_sbc_hl_ss(auto& cpu) {
  Registers& reg = cpu.reg;
  cpu.idle(7);
  reg.wz = low_word(reg.hl + 1);
  reg.hl = carry_through<operation>(reg, reg.hl, pair<ss>(reg));
}

template <int direction, Pair ss>
void inc_dec_ss(auto& cpu) {
  cpu.idle(2);
  pair<ss>(cpu.reg) = low_word(pair<ss>(cpu.reg) + direction);
}

// ---- Rotates, shifts and single bits

/// RLCA, RRCA, RLA and RRA.
template <Shift operation>
void rotate_a(auto& cpu) {
  Registers& reg = cpu.reg;
  const int out = shifted_out<operation>(reg.a);
  reg.a = shifted<operation>(reg.a, reg.f & flag::c);
  reg.set_flags((reg.f & (flag::s | flag::z | flag::pv)) | (reg.a & flag::yx) | out);
}

/// RLD and RRD.
template <bool leftwards>
void rotate_digit(auto& cpu) {
  Registers& reg = cpu.reg;
  const u8 value = cpu.read(reg.hl);
  const int digit = reg.a & 0x0F;
  cpu.idle(4);
  cpu.write(reg.hl, low_byte(leftwards ? value << 4 | digit : digit << 4 | value >> 4));
  reg.a = low_byte((reg.a & 0xF0) | (leftwards ? value >> 4 : value & 0x0F));
  reg.set_flags((reg.f & flag::c) | szp_flags(reg.a));
  reg.wz = low_word(reg.hl + 1);
}

template <int b, bool value>
u8 change_bit(Registers& /*reg*/, u8 operand) {
  return low_byte(value ? operand | 1 << b : operand & ~(1 << b));
}

/// A shift, RES or SET. After an index prefix the operand is at WZ, and a register named by the
/// opcode gets a copy of the result.
template <auto operation, Reg r, bool indexed>
void modify_m(auto& cpu) {
  if constexpr (indexed) {
    const u8 result = modify_memory(cpu, cpu.reg.wz, operation);
    if constexpr (r != Reg::memory) set<r>(cpu.reg, result);
  } else {
    modify_operand<r, Pair::hl>(cpu, operation);
  }
}

template <int b, Reg r, bool indexed>
void bit_b_m(auto& cpu) {
  if constexpr (indexed || r == Reg::memory) {
    const u8 value = cpu.read(indexed ? cpu.reg.wz : cpu.reg.hl);
    cpu.idle(1);
    test_bit(cpu.reg, b, value, high_byte(cpu.reg.wz));
  } else {
    test_bit(cpu.reg, b, get<r>(cpu.reg), get<r>(cpu.reg));
  }
}

// ---- Jumps, calls and returns

void jump_if(auto& cpu, bool taken) {
  cpu.reg.wz = cpu.next_word();
  if (taken) cpu.set_pc(cpu.reg.wz);
}

void branch_if(auto& cpu, bool taken) {
  const int displacement = sign_extend(cpu.next_byte());
  if (!taken) return;
  cpu.idle(5);
  cpu.jump(low_word(cpu.pc + displacement));
}

void call(auto& cpu, u16 address) {
  cpu.idle(1);
  cpu.push(low_word(cpu.pc));
  cpu.jump(address);
}

void jp_nn(auto& cpu) { jump_if(cpu, true); }
void jr_e(auto& cpu) { branch_if(cpu, true); }
void call_nn(auto& cpu) { call(cpu, cpu.next_word()); }
void ret(auto& cpu) { cpu.jump(cpu.pop()); }

template <int cc>
void jp_cc_nn(auto& cpu) {
  jump_if(cpu, holds<cc>(cpu.reg));
}

template <int cc>
void jr_cc_e(auto& cpu) {
  branch_if(cpu, holds<cc>(cpu.reg));
}

template <Pair hl>
void jp_hl(auto& cpu) {
  cpu.set_pc(pair<hl>(cpu.reg));
}

void djnz_e(auto& cpu) {
  cpu.idle(1);
  cpu.reg.bc -= 0x100;
  branch_if(cpu, high_byte(cpu.reg.bc) != 0);
}

template <int cc>
void call_cc_nn(auto& cpu) {
  cpu.reg.wz = cpu.next_word();
  if (holds<cc>(cpu.reg)) call(cpu, cpu.reg.wz);
}

template <int cc>
void ret_cc(auto& cpu) {
  cpu.idle(1);
  if (holds<cc>(cpu.reg)) ret(cpu);
}

/// RETI is the same but for its opcode, which Zilog's peripherals watch for.
void retn(auto& cpu) {
  if (cpu.reg.iff1 != cpu.reg.iff2) cpu.reg.after = After::retn;
  cpu.reg.iff1 = cpu.reg.iff2;
  ret(cpu);
}

template <u16 p>
void rst_p(auto& cpu) {
  call(cpu, p);
}

// ---- Input and output

void in_a_n(auto& cpu) {
  cpu.reg.wz = word(cpu.reg.a, cpu.next_byte());
  cpu.reg.a = cpu.in(cpu.reg.wz++);
}

void out_n_a(auto& cpu) {
  const u8 n = cpu.next_byte();
  cpu.out(word(cpu.reg.a, n), cpu.reg.a);
  cpu.reg.wz = word(cpu.reg.a, low_byte(n + 1));
}

/// With (HL)'s code in the `r` field, only the flags are set.
template <Reg r>
void in_r_c(auto& cpu) {
  Registers& reg = cpu.reg;
  const u8 value = cpu.in(reg.bc);
  reg.wz = low_word(reg.bc + 1);
  reg.set_flags((reg.f & flag::c) | szp_flags(value));
  if constexpr (r != Reg::memory) set<r>(reg, value);
}

/// With (HL)'s code in the `r` field, the NMOS Z80 sends 0.
template <Reg r>
void out_c_r(auto& cpu) {
  u8 value = 0;
  if constexpr (r != Reg::memory) value = get<r>(cpu.reg);
  cpu.out(cpu.reg.bc, value);
  cpu.reg.wz = low_word(cpu.reg.bc + 1);
}

}  // namespace tricycle::z80
