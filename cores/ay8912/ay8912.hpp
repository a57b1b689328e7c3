// The General Instrument AY-3-8912: three square waves, a noise source and an envelope.
//
// The chip lags behind its machine. Call `run_to` before `write` and before using the sound. Its
// counters tick every eight input clocks; `run_to` jumps from one audible change to the next.
#pragma once

#include <array>
#include <optional>

#include "cores/base/clock.hpp"
#include "cores/base/sound_sink.hpp"
#include "cores/base/state_visitor.hpp"

namespace tricycle::ay8912 {

constexpr int register_count = 16;

class Ay8912 {
 public:
  /// `input_clock` is the period of the chip's clock; `port_pins` is what its I/O port is tied to.
  Ay8912(Ticks input_clock, u8 port_pins) : tick_(input_clock * 8), port_pins_(port_pins) {}

  void run_to(Time now, SoundSink& sound);

  /// Latches a register number. Anything above 15 deselects the chip.
  void select(u8 address) { address_ = address; }
  void write(u8 value, Time now, SoundSink& sound);
  /// Nothing, if the chip is not selected and leaves the bus alone.
  [[nodiscard]] std::optional<u8> read() const;

  [[nodiscard]] u8 selected() const { return address_; }
  [[nodiscard]] const std::array<u8, register_count>& registers() const { return registers_; }

  void reset(Time now, SoundSink& sound);

  /// True if the chip's last tick is the last one before `now`.
  [[nodiscard]] bool is_caught_up(Time now) const {
    return last_tick_ <= now && now - last_tick_ < tick_;
  }

  /// What a channel is playing, for a debugger.
  struct Voice {
    int volume;
    std::optional<Ticks> tone_period;
    bool has_noise;
    bool has_envelope;
  };
  [[nodiscard]] Voice voice(int channel) const;

  void fields(StateVisitor& visit);

 private:
  /// Counts up and starts again on reaching the period, at once if the period drops below it.
  struct Divider {
    i32 count = 0;

    [[nodiscard]] i32 ticks_left(i32 period) const;
    /// Returns how many times it started again.
    i32 advance(i32 ticks, i32 period);
    void fields(StateVisitor& visit) { visit("count", count, 0x20000); }
  };

  /// The sum of the three DACs, by which of the channels are high.
  using Levels = std::array<i32, 8>;

  // Periods are in ticks, between changes of the generator's output.
  [[nodiscard]] i32 tone_period(int channel) const;
  [[nodiscard]] i32 noise_period() const;
  [[nodiscard]] i32 envelope_period() const;

  [[nodiscard]] bool envelope_holds() const;
  [[nodiscard]] int envelope_volume() const;
  /// A bit for each tone, then for the noise and the envelope.
  [[nodiscard]] int audible_generators() const;
  [[nodiscard]] Levels levels() const;
  void step(int generator, i32 steps);
  void put_out(const Levels& by_outputs, Time time, SoundSink& sound);
  void run(i32 ticks, SoundSink& sound);

  Ticks tick_;
  u8 port_pins_;

  std::array<u8, register_count> registers_{};
  u8 address_ = 0;
  Time last_tick_;
  std::array<Divider, 3> tone_{};
  u8 tone_outputs_ = 0;  ///< A bit for each channel.
  Divider noise_;
  u32 noise_shifter_ = 1;
  Divider envelope_;
  i32 envelope_step_ = 0;  ///< 0 to 15 on the first ramp, 16 to 31 on the second.
  i32 level_ = 0;
};

}  // namespace tricycle::ay8912
