// The 68000's bus cycles: what a bus must provide, the prefetch queue, and access to memory.
//
// Comments in this core give cycles in order: p is a prefetch, r a read, w a write, and n2 two
// idle clocks. Unless a comment says otherwise, the evidence for each order is the SingleStepTests
// vectors, and for what they leave out, the pins of fx68k: see docs/accuracy-68000.md.
#pragma once

#include <concepts>

#include "cores/m68000/operands.hpp"
#include "cores/m68000/registers.hpp"
#include "cores/m68000/space.hpp"

namespace tricycle::m68000 {

/// Each access is a whole bus cycle: 4 clocks, and any waits that the bus adds. Addresses have 24
/// bits, and those of words are even.
///
/// `interrupt_level` takes no time. It gives the level that the bus latched at the start of the
/// access or idle period that has just ended, which was on the pins 2 clocks before that.
///
/// A bus may also have `abort_cycle(address, space, is_write, data)`, which stands for the 4 clocks
/// of an access that an address error stops (otherwise they are idle);
/// `note_exception(vector)`, which tells it of traps, traces and faults; and `note_jump(target)`,
/// which ends each JMP, JSR and RTS.
template <class T>
concept Bus = requires(T bus, u32 address, u16 data, u8 byte, Space space, int number) {
  { bus.read_word(address, space) } -> std::same_as<u16>;
  { bus.read_byte(address, space) } -> std::same_as<u8>;
  bus.write_word(address, data, space);
  bus.write_byte(address, byte, space);
  bus.idle(number);  // an even number of clocks
  { bus.interrupt_level() } -> std::convertible_to<int>;
  { bus.acknowledge(number) } -> std::same_as<u8>;  // the whole cycle; gives the vector
  bus.reset_devices();                              // takes no time
};

/// A bus can be quicker if it makes most of its cycles with no call. It is asked for each in this
/// way first, and if it returns false it must have done nothing. `size` is 1 or 2. (GCC 12 would
/// keep an `optional` in memory.)
template <class T>
concept QuickBus = requires(T bus, u32 address, int size, u16& data, int& level) {
  { bus.fetch_at_once(address, data) } -> std::same_as<bool>;
  { bus.read_at_once(address, size, data) } -> std::same_as<bool>;
  { bus.write_at_once(address, size, data) } -> std::same_as<bool>;
  { bus.interrupt_level_at_once(level) } -> std::same_as<bool>;
};

/// The chip's program counter is not the address that it prefetches from, and catches up at
/// different points in each instruction. Only an address error shows it. This is how many bytes it
/// is behind `Registers::pc`.
enum class PcLag : u8 { none = 0, one_word = 2, two_words = 4 };

/// Where an operand is in memory.
struct Location {
  u32 address;
  PcLag pc_lag = PcLag::one_word;
  bool in_program = false;

  [[nodiscard]] Location plus(int bytes) const { return {address + bytes, pc_lag, in_program}; }
};

/// Thrown to abandon an instruction that goes to an odd address for a word. `step` catches it.
struct AddressError {
  u32 address;
  u32 pc;
  Space space;
  bool is_write;
};

/// The members that read or write are kept out of line. A machine's bus is large, and a copy of it
/// in every instruction would cost minutes to compile.
template <Bus B>
class Cycles {
 public:
  Cycles(Registers& registers, B attached) : reg(registers), bus(attached) {}

  Registers& reg;
  B bus;
  u16 ird = 0;                 ///< The opcode that is being run.
  bool in_instruction = true;  ///< False while an exception that no instruction asked for is taken.

  void idle(int clocks) { bus.idle(clocks); }

  /// Takes an extension word from the queue, and refills it: p.
  [[gnu::noinline]] u16 next_word() {
    const u16 head = reg.irc;
    return refill_at_once() ? head : next_word_in_full();
  }

  u32 next_long() {
    const u16 high = next_word();
    return long_word(high, next_word());
  }

  /// The p that brings the next opcode to the head of the queue. Most instructions decide here
  /// whether an interrupt comes first, even if they have more cycles to run.
  [[gnu::noinline]] void prefetch() {
    reg.ir = reg.irc;
    if (!refill_at_once()) return prefetch_in_full();
    if constexpr (QuickBus<B>) {
      if (int level = 0; bus.interrupt_level_at_once(level)) [[likely]]
        return sample(level);
    }
    sample_interrupts();
  }

  /// The same p, for the few that have called `sample_interrupts` already.
  void prefetch_after_sampling() { reg.ir = next_word(); }

  [[gnu::noinline]] void sample_interrupts() { sample(bus.interrupt_level()); }

  /// The first p from a new address. An address error would stack `pc_if_odd`.
  void start_jump(u32 target, u32 pc_if_odd) {
    if (bit(target, 0)) abort({target, pc_if_odd, space(true), false});
    reg.pc = target;
    next_word();
  }

  /// p p
  void jump(u32 target, u32 pc_if_odd) {
    start_jump(target, pc_if_odd);
    prefetch();
  }

  [[gnu::noinline]] u8 read_byte(Location at) {
    u16 data = 0;
    return read_at_once(at.address, 1, data) ? low_byte(data) : read_byte_in_full(at);
  }

  [[gnu::noinline]] u16 read_word(Location at) {
    u16 data = 0;
    return read_at_once(at.address, 2, data) ? data : read_word_in_full(at);
  }

  [[gnu::noinline]] void write_byte(Location at, u8 data) {
    if (!write_at_once(at.address, 1, data)) write_byte_in_full(at, data);
  }

  [[gnu::noinline]] void write_word(Location at, u16 data) {
    if (!write_at_once(at.address, 2, data)) write_word_in_full(at, data);
  }

  template <Size size>
  u32 read(Location at) {
    if constexpr (size == Size::byte) return read_byte(at);
    const u16 first = read_word(at);
    return size == Size::word ? first : long_word(first, read_word(at.plus(2)));
  }

  template <Size size>
  void write(Location at, u32 data) {
    if constexpr (size == Size::longword) {
      write_word(at, high_word(data));
      write_word(at.plus(2), low_word(data));
    } else if constexpr (size == Size::word) {
      write_word(at, low_word(data));
    } else {
      write_byte(at, low_byte(data));
    }
  }

  /// The same, but the low word of a long goes first.
  template <Size size>
  void write_downwards(Location at, u32 data) {
    if constexpr (size == Size::longword) {
      write_word(at.plus(2), low_word(data));
      write_word(at, high_word(data));
    } else {
      write<size>(at, data);
    }
  }

  void push_long(u32 value, u32 pc_if_odd) {
    const u32 address = reg.a[7] -= 4;
    if (bit(address, 0)) abort({address, pc_if_odd, space(false), true}, high_word(value));
    write<Size::longword>({address}, value);
  }

  template <Size size>
  u32 pop() {
    const u32 value = read<size>({reg.a[7]});
    reg.a[7] += bytes_in(size);
    return value;
  }

 private:
  static constexpr u32 byte_pins = 0xFFFFFF;
  static constexpr u32 word_pins = 0xFFFFFE;

  [[nodiscard]] Space space(bool program) const {
    return static_cast<Space>(flag_if(reg.supervisor, 4) | (program ? 2 : 1));
  }

  [[gnu::always_inline]] void sample(int level) {
    if ((level | reg.ipl) == 0) [[likely]] {
      reg.interrupt_pending = false;
      return;
    }
    if (level != reg.ipl) [[unlikely]] {
      reg.level_7_edge = level == 7;
      reg.ipl = low_byte(level);
    }
    // The edge counts as a level of its own, above any mask.
    reg.interrupt_pending = level + flag_if(reg.level_7_edge, 1) > reg.interrupt_mask;
  }

  [[gnu::always_inline]] bool refill_at_once() {
    if constexpr (QuickBus<B>) {
      if (u16 fetched = 0; bus.fetch_at_once(reg.pc & word_pins, fetched)) [[likely]] {
        reg.irc = fetched;
        reg.pc += 2;
        return true;
      }
    }
    return false;
  }

  [[gnu::always_inline]] bool read_at_once(u32 address, int size, u16& data) {
    if constexpr (QuickBus<B>) {
      if (address % size == 0) return bus.read_at_once(address & byte_pins, size, data);
    }
    return false;
  }

  [[gnu::always_inline]] bool write_at_once(u32 address, int size, u16 data) {
    if constexpr (QuickBus<B>) {
      if (address % size == 0) return bus.write_at_once(address & byte_pins, size, data);
    }
    return false;
  }

  [[gnu::always_inline]] void refill() {
    const u16 fetched = bus.read_word(reg.pc & word_pins, space(true));
    reg.irc = fetched;
    reg.pc += 2;
  }

  [[gnu::noinline]] u16 next_word_in_full() {
    const u16 head = reg.irc;
    refill();
    return head;
  }

  [[gnu::noinline]] void prefetch_in_full() {
    refill();
    sample(bus.interrupt_level());
  }

  [[gnu::noinline]] u8 read_byte_in_full(Location at) {
    return bus.read_byte(at.address & byte_pins, space(at.in_program));
  }

  [[gnu::noinline]] u16 read_word_in_full(Location at) {
    if (bit(at.address, 0)) abort(error_at(at, false));
    return bus.read_word(at.address & word_pins, space(at.in_program));
  }

  [[gnu::noinline]] void write_byte_in_full(Location at, u8 data) {
    bus.write_byte(at.address & byte_pins, data, space(false));
  }

  [[gnu::noinline]] void write_word_in_full(Location at, u16 data) {
    if (bit(at.address, 0)) abort(error_at(at, true), data);
    bus.write_word(at.address & word_pins, data, space(false));
  }

  [[nodiscard]] AddressError error_at(Location at, bool is_write) const {
    return {at.address, reg.pc - static_cast<u32>(at.pc_lag), space(at.in_program), is_write};
  }

  [[noreturn, gnu::noinline, gnu::cold]] void abort(AddressError error, u16 data = 0) {
    if constexpr (requires { bus.abort_cycle(error.address, error.space, true, data); }) {
      bus.abort_cycle(error.address & word_pins, error.space, error.is_write, data);
    } else {
      idle(4);
    }
    throw AddressError{error};
  }
};

}  // namespace tricycle::m68000
