// An Amiga's circuit board. Gary decodes the A500's like this:
//
//   $000000  chip RAM, repeated; ROM while the overlay is on     $DFF000  the custom chips
//   $200000  Zorro II boards                                     $E00000  extended ROM, or the ROM
//   $A00000  the CIAs: A where A12 is low, B where A13 is        $E80000  a board to be configured
//   $C00000  slow RAM, and where there is none the custom chips  $F00000  the support board
//   $DC0000  an empty socket for a clock                         $F80000  ROM
//
// On the A1200, Gayle has the CIAs only from $BF0000 and the custom chips only from $DF0000, and
// has registers of her own (gayle.hpp).
//
// Chip RAM, slow RAM and the custom chips are on Agnus's bus, where the CPU waits for a free slot.
// The CPU's clock runs ahead of the chips', which catch up when it could tell the difference.
#pragma once

#include "cores/base/bus_digest.hpp"
#include "cores/base/bus_log.hpp"
#include "cores/base/instruction_probe.hpp"
#include "cores/m68000/registers.hpp"
#include "cores/m68020/registers.hpp"
#include "families/amiga/hardware/fast_ram.hpp"
#include "families/amiga/hardware/fitting.hpp"
#include "families/amiga/hardware/gayle.hpp"
#include "families/amiga/hardware/peripherals.hpp"
#include "families/amiga/hardware/support_board.hpp"

namespace tricycle::amiga {

constexpr i64 pal_clock_rate = 7'093'790;
constexpr i64 ntsc_clock_rate = 7'159'090;
constexpr Ticks bus_cycle{4};
constexpr u32 chip_ram_area = 0x20'0000;  ///< Its end.

/// Which halves of the data bus a cycle uses: UDS and LDS.
enum class Lanes : u8 { both, upper, lower };

class Board {
  Bytes chip_ram_;
  Bytes slow_ram_;

 public:
  enum class Area : u8 {
    rom,
    fast_ram,
    shared_ram,
    custom,
    cias,
    gayle,
    configuration,
    report,
    no_clock,
    nothing
  };

  struct Page {
    Area area = Area::nothing;
    u8* bytes = nullptr;

    [[nodiscard]] u8* at(u32 address) const { return bytes + low_word(address); }
  };

  Board(const Fitting& fitting, Roms roms, Pace pace);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  const Design design;
  Time now;
  m68000::Registers cpu;    ///< The A500's.
  m68020::Registers ec020;  ///< The A1200's.
  Outputs outputs;
  Chipset chipset;
  Peripherals peripherals;
  SupportBoard support;
  BusDigest* digest = nullptr;
  InstructionProbe* probe = nullptr;
  WriteStamps stamps{1 << 24};
  /// The CPU runs on to here without a look at anything else. The board may bring it forward.
  Time next_look;
  bool skips_waits = true;
  /// Any write clears this, and so does any read but of ROM or fast RAM.
  bool has_only_looked = false;

  // ---- The CPU, whichever it is

  static constexpr int ec020_clocks_per_tick = 2;

  /// A 68020 may be a little behind `now`, since it does not wait for its writes.
  [[nodiscard]] Time cpu_time() const {
    return design == Design::a500 ? now : Time{ec020.clock / ec020_clocks_per_tick};
  }
  [[nodiscard]] const m68000::UserRegisters& registers() const {
    if (design == Design::a500) return cpu;
    return ec020;
  }
  [[nodiscard]] u32 pc() const {
    return design == Design::a500 ? cpu.instruction_address() : ec020.pc;
  }
  [[nodiscard]] bool is_cpu_halted() const { return cpu.is_halted() || ec020.is_halted(); }
  void reset_cpu() { design == Design::a500 ? cpu.reset() : ec020.reset(); }

  // ---- Whole bus cycles, at even addresses. A byte is written on both halves of the bus.

  u16 read(u32 address);
  void write(u32 address, u16 value, Lanes lanes);

  // The same, but only in memory, and only if no chip need be run.

  [[gnu::always_inline]] bool read_at_once(u32 address, u16& value) {
    if (const u8* const page = direct_for_reading(address)) {
      value = read_directly(page, address);
      return true;
    }
    const Page& page = page_of(address);
    if (page.area != Area::shared_ram || !take_quiet_slot()) return false;
    has_only_looked = false;
    value = bus_value_ = ChipRam::word_at(page.at(address));
    return true;
  }

  [[gnu::always_inline]] bool write_at_once(u32 address, u16 value, Lanes lanes) {
    has_only_looked = false;
    if (u8* const page = direct_for_writing(address)) {
      write_directly(page, address, value, lanes);
      return true;
    }
    const Page& page = page_of(address);
    if (page.area != Area::shared_ram || now >= quiet_until_ || chipset.may_fetch(address) ||
        !take_quiet_slot()) {
      return false;
    }
    store(page.at(address), value, lanes);
    return true;
  }

  // ---- The A1200 moves any part of a longword of shared RAM in one slot.

  u32 read_longword(u32 address);
  void write_in_longword(u32 address, int size, u32 data);

  static u32 longword_at(const u8* bytes) {
    return u32{ChipRam::word_at(bytes)} << 16 | ChipRam::word_at(bytes + 2);
  }
  static void put_bytes(u8* bytes, int size, u32 data) {
    for (int i = 0; i < size; ++i) bytes[i] = low_byte(data >> 8 * (size - 1 - i));
  }

  [[nodiscard]] const Page& page_of(u32 address) const { return pages_[address >> 16]; }

  // ---- ROM and fast RAM need no chip. While there is a log, no page is direct.

  [[nodiscard]] const u8* direct_for_reading(u32 address) const { return readable_[address >> 16]; }
  [[nodiscard]] u8* direct_for_writing(u32 address) const { return writable_[address >> 16]; }

  u16 read_directly(const u8* page, u32 address) {
    now += bus_cycle;
    return ChipRam::word_at(page + low_word(address));
  }

  void write_directly(u8* page, u32 address, u16 value, Lanes lanes) {
    now += bus_cycle;
    store(page + low_word(address), value, lanes);
  }

  /// Whether nothing is told of the CPU's steps or its cycles.
  [[nodiscard]] bool is_unwatched() const {
    return pace_ == Pace::lazy && log() == nullptr && wires_ == nullptr && digest == nullptr &&
           probe == nullptr;
  }
  [[nodiscard]] BusLog* log() const { return chipset.ram().log; }
  void set_log(BusLog* log);
  [[nodiscard]] Tripwires* wires() const { return wires_; }
  void set_wires(Tripwires* wires);
  /// Until this, no DMA that could trip a wire is due.
  [[nodiscard]] Time unwired_until() const {
    return chipset.ram().wires != nullptr ? quiet_until_ : Time::never();
  }

  [[gnu::always_inline]] int interrupt_level() {
    if (now > wake()) [[unlikely]]
      run_chips();
    return chipset.interrupt_level();
  }

  /// What the ROM answers in the cycle that acknowledges an interrupt.
  [[nodiscard]] u8 interrupt_vector(int level) const;

  /// Nothing that the CPU could see changes before this.
  [[nodiscard]] Time wake() const { return wake_; }

  /// The CPU is between instructions, waiting for a blit that would have held it inside one.
  [[nodiscard]] bool is_cpu_held() const { return is_cpu_held_; }
  /// Lets up to a line of that wait go by.
  void hold_cpu();

  [[nodiscard]] ByteView rom() const { return rom_; }
  [[nodiscard]] u8 peek(u32 address) const;
  /// The same place, without its mirrors.
  [[nodiscard]] u32 usual_address(u32 address) const;
  /// Whether it is in chip, slow or fast RAM.
  [[nodiscard]] bool is_ram(u32 address) const {
    const u32 page = address >> 16 & 0xFF;
    return pages_[page].area == Area::shared_ram ||
           (pages_[page].area == Area::fast_ram && page != SupportBoard::ram_page);
  }
  bool poke(u32 address, u8 value);

  /// Runs the chipset's slots and the peripherals' events up to now.
  void run_chips();
  /// For a CPU that will only look at ROM and fast RAM until the interrupt level changes: runs them
  /// on from there, to `next_look` or to just before it might. Returns how far.
  Time run_chips_ahead();
  /// As `run_chips`, and brings up to now what lags further: Denise, the sound and the CIAs.
  void catch_up();
  /// The RESET line, from the CPU's instruction or from the keyboard.
  void reset_devices();

  void fields(StateVisitor& visit);

 private:
  static void store(u8* bytes, u16 value, Lanes lanes) {
    if (lanes == Lanes::both) return ChipRam::put_word(bytes, value);
    bytes[lanes == Lanes::lower ? 1 : 0] = low_byte(value);
  }

  [[nodiscard]] bool has_overlay() const {
    return design == Design::a500 ? peripherals.overlay() : gayle_.overlay;
  }
  void forget_prefetched(u32 address, u8 value);
  [[nodiscard]] bool is_ec020_in_step() const;
  void map_memory();
  void plan_wake();
  /// While the chips are quiet nothing writes to memory, and the slot table says how long the wait
  /// is.
  [[nodiscard, gnu::always_inline]] bool take_quiet_slot() {
    const Time request = now + slot_length;
    if (request >= quiet_until_) return false;
    const Time slot = chipset.free_slot_from(request);
    if (slot >= quiet_until_) return false;
    now = slot + slot_length;
    return true;
  }
  void take_slot();
  void wait_for_slot();
  bool wait_for_slot_until(Time limit);
  void end_slot();
  void wait_for_e();
  u16 read_in_slot(const u8* bytes);
  void write_in_slot(u32 address, u16 value, Lanes lanes);
  u16 read_elsewhere(u32 address);
  void write_elsewhere(u32 address, u16 value, Lanes lanes);
  u16 read_custom(u16 address);
  [[nodiscard]] u16 floating_word() const;
  u16 read_cias(u32 address);
  void write_cias(u32 address, u16 value);

  FastRam fast_ram_;
  Gayle gayle_;
  u16 bus_value_ = 0;  ///< What the CPU last read on Agnus's bus, which lingers there.
  bool is_cpu_held_ = false;

  // Derived.
  Time wake_;
  Time quiet_until_;

  Tripwires* wires_ = nullptr;
  Pace pace_;
  Bytes rom_;
  Bytes extended_rom_;
  // Derived.
  std::array<Page, 256> pages_;
  std::array<const u8*, 256> readable_{};
  std::array<u8*, 256> writable_{};
};

}  // namespace tricycle::amiga
