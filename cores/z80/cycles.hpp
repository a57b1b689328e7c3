// The Z80's machine cycles: what a bus must provide, and the sequences that instructions share.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "cores/z80/registers.hpp"

namespace tricycle::z80 {

/// Each call is one machine cycle. The bus advances time by its length, plus any waits.
///
/// For speed, a bus may also have any of these, each of which stands for the cycles that it names:
/// `fetch(address)` and `idle_freely(clocks)`, if a refresh address means nothing to it;
/// `read_word(address)`; and `write_word_downwards(address, data)`. With `follow_jump(pc)` it is
/// told whenever PC does more than count up.
template <class T>
concept Bus = requires(T bus, u16 address, u16 refresh, u8 data, int clocks) {
  { bus.fetch(address, refresh) } -> std::same_as<u8>;        // M1, 4 clocks
  { bus.acknowledge(address, refresh) } -> std::same_as<u8>;  // M1 with IORQ, 6 clocks
  { bus.read(address) } -> std::same_as<u8>;                  // 3 clocks
  bus.write(address, data);                                   // 3 clocks
  { bus.in(address) } -> std::same_as<u8>;                    // 4 clocks
  bus.out(address, data);                                     // 4 clocks
  bus.idle(address, clocks);                                  // no request on the bus
  { bus.interrupt() } -> std::same_as<bool>;                  // is /INT low?
};

/// One on which code never waits, and never counts its way past the top of memory. `read_code`
/// stands for a fetch or a read at PC, and `idle_freely` for the internal work that follows either.
template <class T>
concept FreeCodeBus = requires(T bus, std::size_t pc, int clocks) {
  { bus.read_code(pc, clocks) } -> std::same_as<u8>;
};

/// What an instruction works on: the registers, and the bus by machine cycle.
///
/// PC and R change in every instruction, so from `begin` to `end` they are kept here and not in
/// `reg`. An I/O device sees the right `reg.pc` even so.
template <Bus B>
class Cycles {
 public:
  Cycles(Registers& registers, B attached) : reg(registers), bus(attached) {}

  Registers& reg;
  B bus;
  /// It is always an address, but a whole register of the host's counts up for less.
  std::conditional_t<FreeCodeBus<B>, std::size_t, u16> pc = 0;
  u8 previous_q = 0;  ///< Q as the instruction in progress found it.

  void begin() {
    pc = reg.pc;
    refreshes_ = reg.r;
  }

  void end() {
    reg.pc = low_word(pc);
    set_r(r());
  }

  /// In place of `begin`: carries on after an M1 cycle that another has made.
  void resume(std::size_t its_pc, u32 its_refreshes) {
    pc = static_cast<decltype(pc)>(its_pc);
    refreshes_ = its_refreshes;
    on_pins_ = Pins::refresh;
  }

  [[nodiscard]] u32 refreshes() const { return refreshes_; }

  u8 fetch(u16 address) {
    start_m1();
    if constexpr (requires { bus.fetch(address); }) {
      return bus.fetch(address);
    } else {
      return bus.fetch(address, refresh_address());
    }
  }

  u8 acknowledge() {
    start_m1();
    --reg.fetches;
    return bus.acknowledge(pc, refresh_address());
  }

  u8 read(u16 address) { return bus.read(drive(address)); }
  void write(u16 address, u8 data) { bus.write(drive(address), data); }

  u8 in(u16 port) {
    reg.pc = low_word(pc);
    return bus.in(drive(port));
  }

  void out(u16 port, u8 data) {
    reg.pc = low_word(pc);
    bus.out(drive(port), data);
  }

  /// Internal work. The address pins keep what the last cycle left there.
  void idle(int clocks) {
    if constexpr (requires { bus.idle_freely(clocks); }) {
      if (on_pins_ != Pins::address) return bus.idle_freely(clocks);
    }
    bus.idle(on_pins_ == Pins::refresh ? refresh_address() : address_, clocks);
  }

  u8 next_opcode() {
    if constexpr (FreeCodeBus<B>) {
      start_m1();
      return bus.read_code(pc++, 4);
    } else {
      return fetch(pc++);
    }
  }

  u8 next_byte() {
    if constexpr (FreeCodeBus<B>) {
      on_pins_ = Pins::free_code;
      return bus.read_code(pc++, 3);
    } else {
      return read(pc++);
    }
  }

  u16 next_word() {
    const u8 low = next_byte();
    return word(next_byte(), low);
  }

  u16 read_word(u16 address) {
    if constexpr (requires { bus.read_word(address); }) {
      drive(low_word(address + 1));
      return bus.read_word(address);
    } else {
      const u8 low = read(address);
      return word(read(low_word(address + 1)), low);
    }
  }

  void push(u16 value) {
    const u16 address = reg.sp -= 2;
    if constexpr (requires { bus.write_word_downwards(address, value); }) {
      bus.write_word_downwards(drive(address), value);
    } else {
      write(low_word(address + 1), high_byte(value));
      write(address, low_byte(value));
    }
  }

  u16 pop() { return read_word(std::exchange(reg.sp, low_word(reg.sp + 2))); }

  void set_pc(u16 address) {
    pc = address;
    if constexpr (requires { bus.follow_jump(address); }) bus.follow_jump(address);
  }

  void jump(u16 address) { set_pc(reg.wz = address); }

  [[nodiscard]] u8 r() const { return r_at(refreshes_); }

  void set_r(u8 value) {
    reg.fetches += refreshes_ - reg.r;
    refreshes_ = reg.r = value;
  }

  void count_refreshes(i64 count) { refreshes_ += static_cast<u32>(count); }

 private:
  /// What the last cycle has left on the address pins.
  enum class Pins : u8 { refresh, free_code, address };

  /// R counts in its low seven bits.
  [[nodiscard]] u8 r_at(u32 count) const { return low_byte((reg.r & 0x80) | (count & 0x7F)); }
  [[nodiscard]] u16 refresh_address() const { return word(reg.i, r_at(refreshes_ - 1)); }

  void start_m1() {
    ++refreshes_;
    on_pins_ = Pins::refresh;
  }

  u16 drive(u16 address) {
    on_pins_ = Pins::address;
    return address_ = address;
  }

  Pins on_pins_ = Pins::address;
  u16 address_ = 0;
  u32 refreshes_ = 0;
};

}  // namespace tricycle::z80
