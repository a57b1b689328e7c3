// The ZX81's circuit board: its chips, its memory map and its ports.
// How long an access takes is the business of `FastBus` and `CarefulBus`.
#pragma once

#include <array>

#include "cores/base/bus_digest.hpp"
#include "cores/base/instruction_probe.hpp"
#include "cores/base/scheduler.hpp"
#include "cores/base/tripwires.hpp"
#include "cores/base/write_stamps.hpp"
#include "cores/ula/key_matrix.hpp"
#include "cores/z80/registers.hpp"
#include "cores/zx81/ula.hpp"
#include "families/sinclair/look_ahead.hpp"
#include "families/zx81/hardware/tape_recorder.hpp"
#include "machine/tape_deck.hpp"

namespace tricycle::zx81 {

constexpr u16 rom_size = 0x2000;
constexpr u16 built_in_ram_size = 0x400;
constexpr u16 ram_pack_size = 0x4000;
constexpr Ticks m1{4};

struct Hardware {
  u16 ram_size;
  bool is_60_hz;

  [[nodiscard]] Standard standard() const { return is_60_hz ? standard_60_hz : standard_50_hz; }
};

enum class Event { nmi, picture_end, examine_polling, count };

struct State {
  Time now;
  Time frame_start;
  i64 frames = 0;
  Scheduler<Event> scheduler;  ///< It follows from the rest, and is not saved.
  /// /INT is wired to A6. This is whether that was low as the last step ended, if the CPU cared.
  bool interrupt = false;
  z80::Registers cpu;
  Ula ula;
  ula::KeyMatrix keys;
  // In this frame.
  u32 ula_reads = 0;
  u32 key_reads = 0;
  u8 frames_scanned = 0;  ///< In a row, by the firmware as it makes a picture. It stops at 255.
  // The last frames in which these happened.
  i64 keys_polled_frame = -2;  ///< A program read the keys itself.
  i64 nmi_frame = -2;
};

class Board {
 public:
  Board(const Hardware& fitted, ByteView rom);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  const Hardware hardware;
  State state;
  Television television;
  SoundSink sound;  ///< It stays silent.
  TapeDeck deck;
  TapeRecorder recorder;
  BusLog* log = nullptr;
  BusDigest* digest = nullptr;
  InstructionProbe* probe = nullptr;
  Tripwires* wires = nullptr;
  WriteStamps stamps{0x10000};
  // Only inside a run.
  const Tripwires::Page* wire_page = &Tripwires::bare_page;
  Time chain_end;

  // ---- Memory. A14 alone chooses between the ROM and the RAM, and each repeats to fill its part.

  static bool is_ram(u16 address) { return bit(address, 14); }

  /// The lowest address of the same byte.
  [[nodiscard]] u16 usual_address(u16 address) const {
    return address & (is_ram(address) ? ram_mask_ : u16{rom_size - 1});
  }

  [[nodiscard]] u8 read(u16 address) const { return memory_[address & below_a15]; }
  [[nodiscard]] u8 read_below_a15(std::size_t address) const { return memory_[address]; }

  [[nodiscard]] u16 word_at(int address) const {
    return word(read(low_word(address + 1)), read(low_word(address)));
  }

  void write(u16 address, u8 value) {
    if (!is_ram(address)) return;
    std::size_t copy = address & ram_mask_;
    do {
      memory_[copy] = value;
      copy += hardware.ram_size;
    } while (copy < memory_.size());
  }

  /// It lasts as long as the board.
  [[nodiscard]] const u8* bytes_at(u16 address) const { return &memory_[usual_address(address)]; }

  // ---- The ULA

  /// At the end of the M1 cycle that fetched it. Returns where its pixels came from.
  u16 show_character(Time now, u8 character, u16 refresh) {
    state.ula.run_to(now, television);
    const u16 pattern = state.ula.pattern_address(character, refresh);
    television.show(now, Ula::pixels_of(character, read(pattern)));
    return pattern;
  }

  /// The same for as many as follow from PC, up to `most`. Returns how many. The CPU and the clock
  /// are left as they were.
  i64 show_characters(i64 most);

  /// For a cycle that looks at /WAIT in the clock that starts then. A transistor pulls that low
  /// with /NMI unless the CPU is halted, which is how the firmware finds its place in a line.
  Ticks waits(Time time) {
    if (!state.ula.is_nmi_on() || state.cpu.halted) return {};
    state.ula.run_to(time, television);
    return state.ula.nmi_time_left(time);
  }

  /// False if that would be none, and would leave the ULA as it is.
  [[nodiscard]] bool may_wait(Time time) const {
    return state.ula.is_nmi_on() &&
           (time >= state.ula.next_edge() || state.ula.nmi_time_left(time) > Ticks{});
  }

  void acknowledge_interrupt();
  /// As /IORQ falls. The CPU takes what `in` gives two clocks later.
  void start_input(u16 port);
  u8 in(u16 port);
  void out(u16 port);

  // ---- Time

  /// No instruction that starts before this can meet a deadline or /WAIT.
  Time steady_until() {
    return state.ula.is_nmi_on() ? steady_until_nmi() : state.scheduler.next();
  }
  /// Brings every chip that lags up to now.
  void catch_up();
  /// Acts on the deadlines that have passed. Returns true if a frame ended.
  bool handle_events();

  /// For looking ahead.
  [[nodiscard]] sinclair::Guest guest() const;

  void fields(StateVisitor& visit);
  void output_fields(StateVisitor& visit);

 private:
  static constexpr u16 below_a15 = 0x7FFF;

  Time steady_until_nmi();
  void note_key_read(u16 port);
  void schedule_nmi();
  void note_ports(bool had_vertical_sync);
  void end_frame();

  u16 ram_mask_;
  /// The lower half of the address space, with each mirror kept as a copy, so that a read is quick.
  std::array<u8, 0x8000> memory_{};
};

}  // namespace tricycle::zx81
