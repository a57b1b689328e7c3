// The 6803's instructions. Each starts after its opcode fetch.
#pragma once

#include "cores/m6803/arithmetic.hpp"
#include "cores/m6803/cycles.hpp"

namespace tricycle::m6803 {

using Accumulator = u8 Registers::*;

/// A 16-bit register.
enum class Wide { d, x, sp };

template <Wide name>
u16 get(const Registers& reg) {
  return name == Wide::d ? reg.d() : name == Wide::x ? reg.x : reg.sp;
}

template <Wide name>
void set(Registers& reg, u16 value) {
  if constexpr (name == Wide::d) reg.set_d(value);
  if constexpr (name == Wide::x) reg.x = value;
  if constexpr (name == Wide::sp) reg.sp = value;
}

// ---- With an operand

template <Binary operation, Accumulator accumulator, Mode mode>
void binary(auto& cpu) {
  accumulate<operation>(cpu.reg, cpu.reg.*accumulator,
                        cpu.template read_operand<mode>(cpu.template operand<mode>(1)));
}

template <Accumulator accumulator, Mode mode>
void store(auto& cpu) {
  cpu.write(cpu.template operand<mode>(1), test(cpu.reg, cpu.reg.*accumulator));
}

template <Wide name, Mode mode>
void load_wide(auto& cpu) {
  set<name>(cpu.reg, test(cpu.reg, cpu.template read_word<mode>(cpu.template operand<mode>(2))));
}

template <Wide name, Mode mode>
void store_wide(auto& cpu) {
  const u16 address = cpu.template operand<mode>(2);
  const u16 value = test(cpu.reg, get<name>(cpu.reg));
  cpu.write(address, high_byte(value));
  cpu.write(low_word(address + 1), low_byte(value));
}

/// ADDD, SUBD and CPX.
template <Binary operation, Wide name, Mode mode>
void binary_wide(auto& cpu) {
  const u16 right = cpu.template read_word<mode>(cpu.template operand<mode>(2));
  cpu.idle();
  const u16 left = get<name>(cpu.reg);
  const u16 result =
      operation == Binary::add ? add(cpu.reg, left, right) : subtract(cpu.reg, left, right);
  if constexpr (operation != Binary::cmp) set<name>(cpu.reg, result);
}

/// Even CLR reads its operand first.
template <Unary operation, Mode mode>
void unary_memory(auto& cpu) {
  const u16 address = cpu.template operand<mode>(1);
  const u8 result = modify(operation, cpu.reg, cpu.read(address));
  cpu.idle();
  stores_result(operation) ? cpu.write(address, result) : cpu.idle();
}

// ---- Jumps and branches

void call(auto& cpu, u16 address) {
  cpu.read(address);
  cpu.push_word(cpu.pc);
  cpu.pc = address;
}

u16 branch_target(auto& cpu) {
  const int offset = sign_extend(cpu.next_byte());
  cpu.idle();
  return low_word(cpu.pc + offset);
}

template <int condition>
void branch(auto& cpu) {
  const u16 target = branch_target(cpu);
  if (holds<condition>(cpu.reg)) cpu.pc = target;
}

void bsr(auto& cpu) { call(cpu, branch_target(cpu)); }

template <Mode mode>
void jsr(auto& cpu) {
  call(cpu, cpu.template operand<mode>(0));
}

template <Mode mode>
void jmp(auto& cpu) {
  cpu.pc = cpu.template operand<mode>(0);
}

// ---- Inherent: these have the second cycle in common, which `inherent` adds.

/// For an operation that needs only the registers, and `idle_cycles` more than two.
template <void (*operation)(Registers&), int idle_cycles = 0>
void inherent(auto& cpu) {
  cpu.inherent();
  for (int i = 0; i < idle_cycles; ++i) cpu.idle();
  operation(cpu.reg);
}

template <Unary operation, Accumulator accumulator>
void unary(Registers& reg) {
  const u8 result = modify(operation, reg, reg.*accumulator);
  if constexpr (stores_result(operation)) reg.*accumulator = result;
}

inline void replace_flags(Registers& reg, int cc) {
  if (reg.has(flag::i) && (cc & flag::i) == 0) reg.activity = Activity::just_unmasked;
  reg.cc = low_byte(cc | flag::unused);
}

template <u8 which, bool value>
void change_flag(Registers& reg) {
  replace_flags(reg, value ? reg.cc | which : reg.cc & ~which);
}

template <int direction>
void inx_dex(Registers& reg) {
  reg.x = low_word(reg.x + direction);
  reg.set_flags(flag::z, flag_if(reg.x == 0, flag::z));
}

inline void nop(Registers& /*reg*/) {}
inline void tap(Registers& reg) { replace_flags(reg, reg.a); }
inline void tpa(Registers& reg) { reg.a = reg.cc; }
inline void tab(Registers& reg) { reg.b = test(reg, reg.a); }
inline void tba(Registers& reg) { reg.a = test(reg, reg.b); }
inline void aba(Registers& reg) { reg.a = add(reg, reg.a, reg.b); }
inline void sba(Registers& reg) { reg.a = subtract(reg, reg.a, reg.b); }
inline void cba(Registers& reg) { subtract(reg, reg.a, reg.b); }
inline void abx(Registers& reg) { reg.x = low_word(reg.x + reg.b); }
inline void txs(Registers& reg) { reg.sp = low_word(reg.x - 1); }
inline void lsrd(Registers& reg) {
  reg.set_d(finish_shift(reg, low_word(reg.d() >> 1), bit(reg.b, 0)));
}
inline void asld(Registers& reg) {
  reg.set_d(finish_shift(reg, low_word(reg.d() << 1), bit(reg.a, 7)));
}

inline void mul(Registers& reg) {
  reg.set_d(low_word(u64{reg.a} * reg.b));
  reg.set_flags(flag::c, flag_if(bit(reg.b, 7), flag::c));
}

// ---- The stack

void begin_with_stack(auto& cpu) {
  cpu.inherent();
  cpu.touch_stack();
}

template <int direction>
void ins_des(auto& cpu) {
  begin_with_stack(cpu);
  cpu.reg.sp = low_word(cpu.reg.sp + direction);
}

void tsx(auto& cpu) {
  begin_with_stack(cpu);
  cpu.reg.x = low_word(cpu.reg.sp + 1);
}

template <Accumulator accumulator>
void psh(auto& cpu) {
  cpu.inherent();
  cpu.push(cpu.reg.*accumulator);
}

template <Accumulator accumulator>
void pul(auto& cpu) {
  begin_with_stack(cpu);
  cpu.reg.*accumulator = cpu.pull();
}

void pshx(auto& cpu) {
  cpu.inherent();
  cpu.push_word(cpu.reg.x);
}

void pulx(auto& cpu) {
  begin_with_stack(cpu);
  cpu.reg.x = cpu.pull_word();
}

void rts(auto& cpu) {
  begin_with_stack(cpu);
  cpu.pc = cpu.pull_word();
}

void rti(auto& cpu) {
  begin_with_stack(cpu);
  cpu.reg.cc = cpu.pull() | flag::unused;
  cpu.reg.b = cpu.pull();
  cpu.reg.a = cpu.pull();
  cpu.reg.x = cpu.pull_word();
  cpu.pc = cpu.pull_word();
}

void wai(auto& cpu) {
  cpu.inherent();
  cpu.push_registers();
  cpu.reg.activity = Activity::waiting;
}

void swi(auto& cpu) {
  cpu.inherent();
  cpu.push_registers();
  cpu.touch_stack();
  cpu.take_vector(Vector::swi);
}

// ---- Undocumented. These follow owners' reports; docs/accuracy-mc10.md says how sure each is.

/// A store with an immediate operand sets the flags as if it stored $FF, and writes nothing...
void store_immediate(auto& cpu) {
  cpu.next_byte();
  test<u8>(cpu.reg, 0xFF);
}

/// ...but the second byte of a wide one is written over.
template <Wide name>
void store_wide_immediate(auto& cpu) {
  store_immediate(cpu);
  cpu.write(cpu.pc++, name == Wide::sp ? u8{0xFF} : low_byte(get<name>(cpu.reg)));
}

inline void clear_b(Registers& reg) { reg.b = 0; }
inline void carry_to_a(Registers& reg) { reg.a = reg.has(flag::c) ? 0xFF : 0; }
inline void fill_a(Registers& reg) { reg.a = 0xFF; }
inline void sba_with_carry(Registers& reg) {
  reg.a = subtract(reg, reg.a, reg.b, reg.cc & flag::c);
}
inline void sba_with_one(Registers& reg) { reg.a = subtract(reg, reg.a, reg.b, 1); }
inline void aba_keeping_carry(Registers& reg) {
  reg.a = finish_sum<u8, nzv>(reg, reg.a, reg.b, reg.a + reg.b);
}
inline void tab_less_one(Registers& reg) { reg.b = modify(Unary::dec, reg, reg.a); }
inline void tba_less_one(Registers& reg) { reg.a = modify(Unary::dec, reg, reg.b); }
inline void tba_less_one_with_carry(Registers& reg) {
  reg.a = modify(Unary::dec_carry, reg, reg.b);
}
inline void start_counting(Registers& reg) { reg.activity = Activity::counting; }

inline void tba_setting_carry(Registers& reg) {
  tba(reg);
  reg.cc |= flag::c;
}

}  // namespace tricycle::m6803
