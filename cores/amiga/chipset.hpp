// Agnus, Denise and Paula on their shared bus; or AGA's Alice, Lisa and Paula.
//
// Each slot goes to the first that wants it: its owner in the slot table, the Copper, the blitter,
// the CPU. Most slots are calm: nothing is due, the Copper waits, and no disk, voice or sprite
// wants a word. Those are run in one go, and only the blitter steps through them.
//
// Bitplanes have their slots on time, but their words are fetched later, many at once: before
// Denise or Agnus is written to, before the memory in question changes, and when the line ends.
// Sound lags in the same way, but for the periods that may end in an interrupt.
//
//   chipset.run_to_free_slot(request, Time::never());   // the CPU waits
//   chipset.write(address, value);                      // and has this slot
//   chipset.end_slot();
#pragma once

#include <functional>

#include "cores/amiga/audio.hpp"
#include "cores/amiga/blitter.hpp"
#include "cores/amiga/control_ports.hpp"
#include "cores/amiga/copper.hpp"
#include "cores/amiga/delay_line.hpp"
#include "cores/amiga/disk_controller.hpp"
#include "cores/amiga/interrupts.hpp"
#include "cores/amiga/routes.hpp"
#include "cores/amiga/uart.hpp"
#include "cores/amiga/video_chip.hpp"
#include "cores/base/scheduler.hpp"

namespace tricycle::amiga {

constexpr Ticks slot_length{ticks_per_slot};

/// Where the chips' output goes. None of it is their state.
struct Outputs {
  Monitor monitor;
  SoundSink sound = {};
  Bytes serial = {};
};

class Chipset {
 public:
  struct Fitting {
    Agnus::Part agnus;  ///< Alice comes with Lisa, and the others with Denise.
    bool ntsc;
    bool lockstep;  ///< Never be calm, and draw in every slot.
  };

  Chipset(Fitting fitting, std::span<u8> ram, Outputs& outputs);

  // ---- Time

  /// The start of the next slot to run.
  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] const Beam& beam() const { return agnus_.beam; }
  [[nodiscard]] i64 frames() const { return frames_; }
  [[nodiscard]] Time next_line_start() const { return scheduler_.deadline(Event::line_start); }

  /// Until this, the interrupt level stays as it is, unless a register is written.
  [[nodiscard]] Time wake() const {
    if (!blits()) return calm_until();
    return std::min(calm_until(), now_ + slot_length * blitter_.fewest_slots_left());
  }
  /// Until `wake()`, DMA does nothing but fetch bitplanes.
  [[nodiscard]] bool is_quiet() const { return !blits(); }
  /// Where the CPU's wait would end, if it is quiet from `request` to then.
  [[nodiscard]] Time free_slot_from(Time request) const {
    const auto h = static_cast<int>((request - line_start_).count >> 1);
    return line_start_ + slot_length * agnus_.slots().free_from(h);
  }
  /// For how many more words the blitter will leave the CPU no slot, as things are.
  [[nodiscard]] int words_without_cpu() const {
    return blits() && blitter_has_priority() ? blitter_.words_on_the_bus() : 0;
  }
  /// While this is on, the blitter gives way to the CPU whatever BLTPRI says. No real chip does.
  void suspend_blitter_priority(bool on) { is_priority_suspended_ = on; }
  /// No frame ends before this.
  [[nodiscard]] Time earliest_frame_end() const;
  /// Unless this is called, because a program has set or stopped the beam counters.
  std::function<void()> on_beam_moved;

  /// Runs the slots that start before `time`.
  void run_to(Time time) { run_to_free_slot(Time::never(), time); }
  /// The same for a CPU that is not on the bus, and has yet to come so far. It stops short, and
  /// returns false, before anything that might change the interrupt level or move the beam.
  bool run_ahead_to(Time time);
  /// As `run_to`, but returns true in the middle of the first slot from `request` on that DMA
  /// leaves to the CPU, which is waiting.
  bool run_to_free_slot(Time request, Time limit);
  /// The same again, for a limit that is not after `wake()`.
  bool run_calm_slots(Time request, Time limit) {
    const int end = slot_at(limit);
    const int wanted = slot_at(std::min(request, limit));
    if (blits()) return run_calm_blitter(wanted, end);
    const int free = agnus_.slots().free_from(std::max(wanted, agnus_.beam.h));
    move_to(std::min(free, end));
    return free < end;
  }
  void end_slot() {
    move_to(agnus_.beam.h + 1);
    if (is_careful_) [[unlikely]]
      end_careful_slot();
  }

  /// Whether the bitplanes have yet to read this address in this line.
  [[nodiscard]] bool may_fetch(u32 address) const {
    return next_fetch_ != no_fetch && agnus_.may_fetch(address, 0, ram_);
  }
  /// Chip RAM is about to be written in the present slot.
  void before_write(u32 address) {
    if (next_fetch_ < agnus_.beam.h && agnus_.may_fetch(address, 0, ram_)) fetch_late_planes();
  }
  /// Brings Denise and the sound up to the beam.
  void catch_up();

  // ---- The CPU's side

  /// Nothing for an address that cannot be read. `peek` has no side effects.
  std::optional<u16> read(u16 address) {
    // Programs wait by reading these.
    if (address == reg::dmaconr) return dmaconr();
    if (address == reg::vposr) return agnus_.vposr();
    if (address == reg::vhposr) return agnus_.vhposr();
    return read_others(address);
  }
  [[nodiscard]] std::optional<u16> peek(u16 address) const;
  void write(u16 address, u16 value);
  [[nodiscard]] int interrupt_level() const { return ipl_; }
  /// The 68000 looks at the level as a bus cycle starts. So a change that comes while it waits,
  /// after `request`, is kept from it until the slot that it is given has ended.
  void hold_level(Time request) { level_held_after_ = request; }
  void release_level() {
    level_held_after_ = Time::never();
    if (late_level_) [[unlikely]]
      pass_late_level();
  }
  void reset();

  // ---- The board's side

  /// `source` is irq::ports or irq::exter.
  void set_interrupt_line(u16 source, bool asserted);
  ControlPorts& ports() { return ports_; }
  [[nodiscard]] const ControlPorts& ports() const { return ports_; }
  [[nodiscard]] const DiskController& disk() const { return disk_; }
  void read_cells(u32 cells, int count);
  u32 write_cells(int count);

  // ---- A debugger's side

  /// Denise as she was at the end of a line, kept while there is a log.
  struct WatchedLine {
    int number = -1;
    Time start = Time::never();
    std::unique_ptr<VideoChip> video = nullptr;
  };

  [[nodiscard]] const Agnus& agnus() const { return agnus_; }
  [[nodiscard]] const Copper& copper() const { return copper_; }
  [[nodiscard]] const VideoChip& video() const { return *video_; }
  [[nodiscard]] const Audio& audio() const { return audio_; }
  [[nodiscard]] const ChipRam& ram() const { return ram_; }
  void set_log(BusLog* log);
  void watch_writes(const WriteStamps* stamps, Tripwires* wires) {
    ram_.stamps = stamps;
    ram_.wires = wires;
  }
  void watch_line(int number) { watched_ = {number}; }
  [[nodiscard]] const WatchedLine& watched_line() const { return watched_; }

  void fields(StateVisitor& visit);
  /// For checking a state that has been read in.
  [[nodiscard]] bool is_in_step() const;

 private:
  /// Saved states hold deadlines in this order: add new events at the end.
  enum class Event { line_start, blanking, audio, uart, count };

  // Slots from the cause to the bit in INTREQ.
  static constexpr int audio_delay = 1;
  static constexpr int disk_delay = 1;  // a guess

  /// Lines after which a monitor that has had no vertical pulse starts again by itself.
  static constexpr int longest_field = 340;

  static constexpr int no_fetch = longest_line + 1;

  [[nodiscard]] int x_of_slot(int h) const {
    return amiga::x_of_slot(h, drawn_line_.line_length());
  }
  /// The present line, with the number of its place on the monitor.
  [[nodiscard]] Beam line_on_screen() const {
    Beam line = agnus_.beam;
    line.v = std::clamp(line.v + lines_moved_, 0, Beam::highest_line);
    return line;
  }
  static bool is_news(Transfer write) {
    return write.address == signal::ipl || write.address == signal::ersy ||
           within(write.address, reg::vposw, reg::vhposw) ||
           (write.address == reg::bplcon0 && Agnus::has_ersy(write.value));
  }
  [[nodiscard]] u16 dmaconr() const {
    return low_word(agnus_.dmacon() |
                    (flag_if(blitter_.is_busy(), 0x40) | flag_if(blitter_.is_zero(), 0x20)) << 8);
  }
  [[nodiscard]] bool blits() const { return blitter_.is_running() && agnus_.allows(dma::blitter); }
  [[nodiscard]] bool blitter_has_priority() const {
    return agnus_.allows(dma::blitter_nasty) && !is_priority_suspended_;
  }
  [[nodiscard]] Time calm_until() const {
    return std::min(next_event_, std::min(copper_wake_, next_claim_));
  }
  /// The first that starts at or after a time in this line.
  [[nodiscard]] int slot_at(Time time) const {
    return static_cast<int>(((time - line_start_).count + 1) >> 1);
  }
  void move_to(int h) {
    agnus_.beam.h = h;
    now_ = line_start_ + slot_length * h;
  }
  void fetch_planes() {
    if (next_fetch_ < agnus_.beam.h) fetch_late_planes();
  }
  /// Makes Denise ready to be written to, and gives the beam's place.
  int reach_denise() {
    fetch_planes();
    return x_of_slot(agnus_.beam.h);
  }

  // chipset_slots.cpp
  bool run_calm_blitter(int wanted, int end);
  int blit_whole_words(int h, int end);
  void skip_taken_slots(Time limit);
  bool run_slot(bool cpu_is_starved);
  bool run_claim(Slot slot);
  bool run_audio_slot(int channel);
  bool run_disk_slot();
  bool run_copper();
  bool run_blitter();
  void end_careful_slot();
  void fetch_late_planes();
  void plan_fetches();
  void plan_claims(int slots_ahead);
  void plan_copper(int slots_ahead);

  // chipset.cpp
  void draw();
  void play_until(Time time);
  void plan_audio();
  void handle_events();
  void start_line();
  void finish_line();
  void show_line(const Beam& line);
  void end_field(const Beam& last_line);

  // chipset_beam.cpp
  void follow_ersy();
  void write_vposw(u16 value);
  void write_vhposw(u16 value);
  void move_beam(int v, int h, bool stopped);
  void lose_slots(int slots);

  // chipset_registers.cpp
  std::optional<u16> read_others(u16 address);
  void write_agnus(u16 address, u16 value);
  void delay(int slots, u16 address, u16 value);
  void apply(u16 address, u16 value);
  void write_dmacon(u16 value);
  void raise(u16 sources, int slots);
  void update_level();
  void pass_late_level();
  template <class Action>
  void with_audio(Action action);

  Time now_;
  i64 frames_ = 0;
  Scheduler<Event> scheduler_;
  DelayLine delayed_;
  Agnus agnus_;
  Copper copper_;
  Blitter blitter_;
  std::unique_ptr<VideoChip> video_;
  Interrupts interrupts_;
  Audio audio_;
  DiskController disk_;
  Uart uart_;
  ControlPorts ports_;
  u16 adkcon_ = 0;
  u8 level_ = 0;           ///< The interrupt level as Paula has it.
  u8 ipl_ = 0;             ///< And as the CPU has.
  u8 audio_requests_ = 0;  ///< For this line: a bit for each channel.
  u8 disk_requests_ = 0;   ///< And a bit for each disk slot.
  /// Denise finishes a line after Agnus has started the next. This is what Agnus knew of it.
  Beam drawn_line_;
  i16 lines_moved_ = 0;  ///< How far the monitor is ahead of Agnus's count, in this field.
  int lost_slots_ = 0;   ///< And in this line.

  // Only inside a bus cycle of the CPU's.
  Time level_held_after_ = Time::never();
  std::optional<u8> late_level_;

  // Derived.
  Time line_start_;
  Time next_event_;
  Time copper_wake_;
  Time next_claim_;            ///< The next slot that the disk, a voice or a sprite may want.
  int next_fetch_ = no_fetch;  ///< The first slot whose bitplane, if it has one, is not fetched.

  Fitting fitting_;
  const Routes& routes_;
  bool is_careful_;  ///< Never calm: for lock-step, or for a log.
  bool is_priority_suspended_ = false;
  bool is_running_ahead_ = false;
  bool has_news_ = false;  ///< While it is: a write that the CPU could notice is on its way.
  ChipRam ram_;
  Outputs& outputs_;
  WatchedLine watched_;
};

/// In a slot that has begun, and so after the periods that end with its start.
template <class Action>
void Chipset::with_audio(Action action) {
  play_until(now_ + Ticks{1});
  Audio::Wires wires{now_, adkcon_, interrupts_.intreq, outputs_.sound};
  action(wires);
  raise(wires.raised, audio_delay);
  plan_audio();
}

}  // namespace tricycle::amiga
