// The Z80's machine cycles on a ZX81, in full: with /WAIT, the address pins, a log and a digest.
#pragma once

#include "families/zx81/hardware/board.hpp"
#include "machine/family.hpp"

namespace tricycle::zx81 {

/// In a log, the ULA's read of a character's pixels. It ends with the fetch of the character.
constexpr std::string_view video_channel = "video";

class CarefulBus {
 public:
  /// `pins` gets the address that each cycle leaves on them.
  CarefulBus(Board& board, Pace pace, u16& pins)
      : board_(board),
        pins_(pins),
        pace_(pace),
        is_noted_(board.log != nullptr || board.wires != nullptr || board.digest != nullptr) {}

  // Most cycles need none of that, and each first tries a way that makes no call.

  [[gnu::noinline]] u8 fetch(u16 address, u16 refresh) {
    const u8 byte = board_.read(address);
    return !is_character(address, byte) && passes_simply(4, refresh)
               ? byte
               : fetch_in_full(address, refresh);
  }

  [[gnu::noinline]] u8 read(u16 address) {
    return passes_simply(3, address) ? board_.read(address) : read_in_full(address);
  }

  [[gnu::noinline]] void write(u16 address, u8 data) {
    if (!passes_simply(3, address)) return write_in_full(address, data);
    board_.stamps.note(address);
    board_.write(address, data);
  }

  [[gnu::noinline]] void idle(u16 address, int clocks) {
    if (!passes_simply(clocks, address)) idle_in_full(address, clocks);
  }

  /// Nothing drives the data bus. The ULA's counter is held until /IORQ rises.
  [[gnu::noinline]] u8 acknowledge(u16 address, u16 refresh) {
    const Time start = now();
    note_response(board_.state.cpu.im);
    advance(4);
    board_.acknowledge_interrupt();
    advance(2);
    note(Kind::idle, start, 6, address, 0xFF);
    pins_ = refresh;
    return 0xFF;
  }

  [[gnu::noinline]] u8 in(u16 port) {
    const Time start = now();
    advance(1);
    board_.start_input(port);
    advance(waits(1) + 2);
    const u8 data = board_.in(port);
    advance(1);
    return note(Kind::in, start, 4, port, data);
  }

  [[gnu::noinline]] void out(u16 port, u8 data) {
    const Time start = now();
    advance(1);
    board_.out(port);
    advance(waits(1) + 3);
    note(Kind::out, start, 4, port, data);
  }

  [[nodiscard]] bool interrupt() const { return board_.state.interrupt; }

  /// The step is the response to an interrupt.
  void note_response(u16 number) const {
    if (board_.probe != nullptr) board_.probe->note_response(Kind::interrupt);
    if (board_.wires != nullptr) board_.wires->note_response(Kind::interrupt);
    if (board_.log != nullptr)
      board_.log->push_back({.start = now(), .kind = Kind::interrupt, .data = number});
  }

 private:
  using Kind = BusCycle::Kind;

  [[nodiscard]] Time now() const { return board_.state.now; }

  bool passes_simply(int clocks, u16 address) {
    if (!is_simple_ || board_.may_wait(now() + Ticks{1})) return false;
    board_.state.now += Ticks{clocks};
    pins_ = address;
    return true;
  }

  [[gnu::noinline]] u8 fetch_in_full(u16 address, u16 refresh) {
    const Time start = now();
    advance(waits(1) + 4);
    const u8 byte = board_.read(address);
    const bool is_shown = is_character(address, byte) && !board_.state.cpu.halted;
    const u8 opcode = note(Kind::fetch, start, 4, address, is_shown ? u8{0} : byte);
    pins_ = refresh;
    if (!is_shown) return opcode;
    const u16 pattern = board_.show_character(now(), byte, refresh);
    if (board_.log != nullptr) {
      board_.log->push_back({now() - Ticks{2}, Kind::read, 1, board_.read(pattern), pattern, 2, 0,
                             video_channel.data()});
    }
    return opcode;
  }

  [[gnu::noinline]] u8 read_in_full(u16 address) {
    const Time start = now();
    advance(waits(1) + 3);
    return note(Kind::read, start, 3, address, board_.read(address));
  }

  [[gnu::noinline]] void write_in_full(u16 address, u8 data) {
    const Time start = now();
    advance(waits(1) + 3);
    board_.stamps.note(address);
    board_.write(address, data);
    note(Kind::write, start, 3, address, data);
  }

  [[gnu::noinline]] void idle_in_full(u16 address, int clocks) {
    const Time start = now();
    advance(clocks);
    note(Kind::idle, start, clocks, address, 0);
  }

  /// If the CPU looks at /WAIT so many clocks from now.
  [[nodiscard]] int waits(int clocks) const {
    return static_cast<int>(board_.waits(now() + Ticks{clocks}).count);
  }

  void advance(int clocks) const {
    if (pace_ == Pace::lockstep) [[unlikely]]
      return advance_in_lockstep(clocks);
    board_.state.now += Ticks{clocks};
  }

  [[gnu::noinline]] void advance_in_lockstep(int clocks) const {
    for (; clocks > 0; --clocks) {
      board_.state.now += Ticks{1};
      board_.catch_up();
    }
  }

  u8 note(Kind kind, Time start, int clocks, u16 address, u8 data) {
    pins_ = address;
    if (is_noted_) [[unlikely]]
      tell_watchers(kind, start, clocks, address, data);
    return data;
  }

  [[gnu::noinline]] void tell_watchers(Kind kind, Time start, int clocks, u16 address, u8 data) {
    if (board_.log != nullptr) {
      const auto length = static_cast<i32>((now() - start).count);
      board_.log->push_back({start, kind, 1, data, address, length, length - clocks});
    }
    if (board_.wires != nullptr) board_.wires->note(kind, address);
    if (board_.digest != nullptr && kind != Kind::idle && !board_.state.cpu.halted)
      board_.digest->add(now(), access_of(kind), address, data);
  }

  Board& board_;
  u16& pins_;
  Pace pace_;
  bool is_noted_;
  bool is_simple_ = pace_ == Pace::lazy && !is_noted_;
};

}  // namespace tricycle::zx81
