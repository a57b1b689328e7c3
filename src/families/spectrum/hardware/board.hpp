// The Spectrum's circuit board: its chips, its memory map and its port decoding.
// How long an access takes is the business of `Bus`.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "cores/ay8912/ay8912.hpp"
#include "cores/base/bus_digest.hpp"
#include "cores/base/bus_log.hpp"
#include "cores/base/chain.hpp"
#include "cores/base/instruction_probe.hpp"
#include "cores/base/scheduler.hpp"
#include "cores/base/tripwires.hpp"
#include "cores/base/write_stamps.hpp"
#include "cores/floppy/upd765.hpp"
#include "cores/ula/port.hpp"
#include "cores/ula/video.hpp"
#include "cores/z80/registers.hpp"
#include "families/spectrum/hardware/kempston_mouse.hpp"
#include "families/spectrum/hardware/look_ahead.hpp"
#include "families/spectrum/hardware/screen_writes.hpp"
#include "families/spectrum/hardware/tape_recorder.hpp"
#include "families/spectrum/models.hpp"
#include "machine/tape_deck.hpp"

namespace tricycle::spectrum {

class RzxPlayer;
class RzxRecorder;

/// A model, and its options.
struct Hardware {
  const ModelSpec& model;
  bool has_ay;
  bool is_late = false;
  bool has_snow = false;
  bool has_ulaplus = false;
  bool has_mouse = false;

  [[nodiscard]] constexpr ula::Timing timing() const {
    return is_late ? model.timing.late() : model.timing;
  }

  [[nodiscard]] constexpr i64 clock_rate() const { return model.clock_rate; }
  [[nodiscard]] constexpr bool is_128k() const { return model.is_128k(); }
  [[nodiscard]] constexpr bool has_gate_array() const { return model.paging == Paging::amstrad; }
  [[nodiscard]] constexpr bool has_drives() const { return model.name == models::plus_3.name; }
};

/// Saved states hold deadlines in this order: add new events at the end.
enum class Event { frame_end, interrupt_end, examine_polling, count };

/// The address that programs usually give for whatever answers at `port`.
u16 usual_port(const Hardware& hardware, u16 port);

/// The bits of the 128K's latch at port 0x7FFD.
namespace paging {
constexpr u8 bank = 0x07;
constexpr u8 shadow_screen = 0x08;
constexpr u8 basic_rom = 0x10;
constexpr u8 locked = 0x20;
}  // namespace paging

/// The bits of the +2A's and +3's second latch, at port 0x1FFD.
namespace port_1ffd {
constexpr u8 all_ram = 0x01;
constexpr u8 ram_layout = 0x06;  ///< With `all_ram`.
constexpr u8 high_rom = 0x04;    ///< Without it.
constexpr u8 disk_motor = 0x08;
constexpr u8 printer_strobe = 0x10;
}  // namespace port_1ffd

/// The CPU's last use of contended memory. The gate array's side of the data bus keeps that byte.
struct ContendedAccess {
  // Only these are noted as it happens. The byte is looked up before it could be paged out.
  Time time;
  u16 address = 0;

  Time time_of_data;
  u8 data = 0;

  void fields(StateVisitor& visit);
};

struct State {
  explicit State(const Hardware& hardware);

  Time now;
  Time frame_start;
  i64 frames = 0;
  Scheduler<Event> scheduler;
  bool interrupt = false;
  Time last_fetch;  ///< The last time at which an M1 cycle and a frame ended together.
  z80::Registers cpu;
  ula::Video video;
  ula::Port port;
  ay8912::Ay8912 ay;
  u8 paging = 0;
  u8 port_1ffd = 0;
  ContendedAccess contended_access;
  u8 joystick = 0;  ///< Kempston: right, left, down, up and fire from bit 0.
  KempstonMouse mouse;
  u32 ula_reads = 0;           ///< In this frame.
  i64 keys_polled_frame = -2;  ///< The last in which a program read the keys itself.
  std::array<std::array<u8, bank_size>, bank_count> ram{};
};
static_assert(std::is_trivially_copyable_v<State>);

class Board {
 public:
  /// `rom` holds as many pages as the model has.
  Board(const Hardware& fitted, Bytes rom);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  const Hardware hardware;
  State state;
  SoundSink sound;
  TapeDeck deck;
  TapeRecorder recorder;
  std::unique_ptr<floppy::Upd765> disk_controller;  ///< Null but on the +3.
  BusLog* log = nullptr;
  BusDigest* digest = nullptr;
  InstructionProbe* probe = nullptr;
  Tripwires* wires = nullptr;
  WriteStamps stamps{0x10000};
  // Only inside a run.
  const Tripwires::Page* wire_page = &Tripwires::bare_page;
  Time chain_end;
  std::uintptr_t code = 0;  ///< The `code_origin` of PC.
  bool skips_waits = true;
  PollingLoops polling_loops;
  RzxPlayer* player = nullptr;
  RzxRecorder* rzx_recorder = nullptr;

  [[nodiscard]] int frame_clock() const {
    return static_cast<int>((state.now - state.frame_start).count);
  }

  // ---- Memory

  [[nodiscard]] u8 read(u16 address) const { return *bytes_at(address); }
  /// Up to the end of its page.
  [[nodiscard]] const u8* bytes_at(u16 address) const {
    return std::bit_cast<const u8*>(origins_[address / bank_size] + address);
  }

  /// What to add to an address for its byte in the host's memory. 0 where it is contended, so that
  /// one look serves for both.
  [[nodiscard]] std::uintptr_t free_origin(u16 address) const {
    return free_origins_[address / bank_size];
  }

  /// The same for a write, and 0 for the screen's bank too.
  [[nodiscard]] std::uintptr_t free_write_origin(u16 address) const {
    return free_write_origins_[address / bank_size];
  }

  /// And for code, which then cannot count its way off the page before a chain has ended.
  [[nodiscard]] std::uintptr_t code_origin(u16 address) const {
    return code_origins_[address / longest_straight_code];
  }

  /// Call `draw_past_writes` within a chain's length of it.
  void write_at(Time time, u16 address, u8 value) {
    const std::uintptr_t place = write_origins_[address / bank_size] + address;
    const std::uintptr_t offset = place - std::bit_cast<std::uintptr_t>(screen_);
    const u8 old = std::exchange(*std::bit_cast<u8*>(place), value);
    if (offset < ula::screen_size && old != value)
      screen_writes_.add(static_cast<int>((time - state.frame_start).count), low_word(offset), old);
  }

  void draw_past_writes() {
    if (!screen_writes_.is_empty()) screen_writes_.replay(state.video, screen_, *drawing_);
  }

  void write(u16 address, u8 value) {
    write_at(state.now, address, value);
    draw_past_writes();
  }

  /// Whether or not the bank is paged in.
  void write_bank(int bank, u16 offset, u8 value) {
    if (bank == screen_bank()) draw_paper();
    state.ram[bank][offset] = value;
  }

  /// The bank of RAM that is at an address; nothing for ROM, or where none is fitted.
  [[nodiscard]] std::optional<int> ram_bank_at(u16 address) const;
  [[nodiscard]] bool is_ram(u16 address) const {
    return write_origins_[address / bank_size] == origins_[address / bank_size];
  }
  /// Which ROM is at address 0, unless RAM is.
  [[nodiscard]] int rom_number() const;
  [[nodiscard]] int screen_bank() const {
    return (state.paging & paging::shadow_screen) != 0 ? 7 : 5;
  }

  [[nodiscard]] bool is_contended(u16 address) const { return contended_[address / bank_size]; }
  /// For the clocks of internal work and of I/O, which have no /MREQ.
  [[nodiscard]] bool is_contended_when_idle(u16 address) const {
    return contended_when_idle_[address / bank_size];
  }
  [[nodiscard]] bool is_ula_port_contended() const { return contended_when_idle_[1]; }
  [[nodiscard]] bool is_refresh_contended() const {
    return is_contended_when_idle(word(state.cpu.i, 0));
  }
  /// While it does, each M1 cycle must call `refresh`.
  [[nodiscard]] bool makes_snow() const { return is_refresh_contended() && hardware.has_snow; }
  void refresh(u16 address);
  /// How long the ULA would hold the CPU at a time in this frame.
  [[nodiscard]] int contention(Time time) const {
    return contention_[(time - state.frame_start).count];
  }
  /// False if all that time is above the paper, or below it.
  [[nodiscard]] bool may_contend(Time from, Time to) const {
    const ula::Timing& timing = hardware.model.timing;
    const Time first = state.frame_start + Ticks{timing.paper_start - timing.clocks_per_line};
    return to > first && from < first + Ticks{timing.clocks_per_line} * (ula::paper_lines + 1);
  }
  /// How long `clocks` take from `start`, if the ULA can hold each of them.
  [[nodiscard]] int contended_length(Time start, int clocks) const {
    const u8* const waits = &contention_[(start - state.frame_start).count];
    std::size_t length = 0;
    for (; clocks > 0; --clocks) length += waits[length] + 1U;
    return static_cast<int>(length);
  }

  [[nodiscard]] ula::Screen screen() const { return ula::Screen(screen_, ula::screen_size); }
  [[nodiscard]] ByteView rom() const { return rom_; }
  [[nodiscard]] ByteView basic_rom() const { return ByteView(rom_).last(bank_size); }

  // ---- Ports

  u8 in(u16 port);
  void out(u16 port, u8 value);
  /// So many more reads of the ULA would set no deadline.
  [[nodiscard]] int unheeded_reads() const;
  void set_paging(u8 latch);
  void set_port_1ffd(u8 latch);

  // ---- Time

  /// /INT as the CPU finds it. A warm ULA's is only just in time for the clock that it gains, and
  /// is seen then only at the end of an M1 cycle (evidence: the late results in Butler's tests).
  [[nodiscard]] bool is_interrupt_seen() const {
    const bool is_missed = hardware.is_late && state.now == state.frame_start &&
                           state.now != state.last_fetch && player == nullptr;
    return state.interrupt && !is_missed;
  }
  /// Brings every chip that lags up to now.
  void catch_up();
  /// Acts on the deadlines that have passed. Returns true if a frame ended.
  bool handle_events();
  /// Sets the clock of a machine that has not run yet.
  void start_at(int clock);
  /// Makes this frame longer or shorter, by putting the beam at that clock of it.
  void move_beam_to(int clock);
  void reset();

  [[nodiscard]] const Picture& last_frame() const { return last_frame_->picture(); }
  [[nodiscard]] const ula::Canvas& last_canvas() const { return *last_frame_; }

  void fields(StateVisitor& visit);
  void output_fields(StateVisitor& visit);

 private:
  static constexpr int no_bank = -1;
  /// In bytes. No instruction takes as few as three clocks for each.
  static constexpr std::size_t longest_straight_code = longest_chain.count / 3;
  static_assert(bank_size % longest_straight_code == 0);

  [[nodiscard]] int beam_clock() const;
  void draw_paper();
  [[nodiscard]] int bank_in(std::size_t page) const;
  void map_page(std::size_t page);
  void map_memory();
  void look_up_contended_access();
  u8 read_devices(u16 port);
  u8 read_unattached(u16 port);
  u8 read_gate_array_bus();
  u8 read_ula(u16 port);
  void write_ula(u8 value);
  void write_ulaplus(u16 port, u8 value);
  void schedule_frame();
  void end_frame();

  Bytes rom_;
  std::array<ula::Canvas, 2> canvases_;
  ula::Canvas* drawing_ = &canvases_.front();
  ula::Canvas* last_frame_ = &canvases_.back();
  ScreenWrites screen_writes_;

  // All derived from the state.
  std::array<std::uintptr_t, 4> origins_{};
  std::array<std::uintptr_t, 4> free_origins_{};
  std::array<std::uintptr_t, 4> write_origins_{};
  std::array<std::uintptr_t, 4> free_write_origins_{};
  std::array<std::uintptr_t, 0x10000 / longest_straight_code> code_origins_{};
  std::array<bool, 4> contended_{};
  std::array<bool, 4> contended_when_idle_{};
  u8* screen_ = nullptr;
  // A frame ends at an instruction boundary, so its clock can overrun by one instruction.
  std::array<u8, ula::longest_frame + 512> contention_{};

  std::array<u8, bank_size> no_memory_{};
  std::array<u8, bank_size> lost_writes_{};
};

}  // namespace tricycle::spectrum
