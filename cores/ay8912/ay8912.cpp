#include "cores/ay8912/ay8912.hpp"

#include <algorithm>
#include <utility>

namespace tricycle::ay8912 {
namespace {

enum Register {
  tone_a = 0,  // fine then coarse, for each channel
  noise = 6,
  enable = 7,  // active low: tones in bits 0 to 2, noise in 3 to 5
  amplitude_a = 8,
  envelope_fine = 11,
  envelope_coarse = 12,
  envelope_shape = 13,
  port_a = 14,
  port_b = 15,
};

enum ShapeBit { hold = 0, alternate = 1, attack = 2, continues = 3 };

constexpr int channels = 3;
// The three tones come first.
constexpr int noise_generator = 3;
constexpr int envelope_generator = 4;
constexpr int generators = 5;
constexpr int envelope_mode_bit = 4;
constexpr int ramp_steps = 16;

// Bits that a register lacks read back as 0, unlike on Yamaha's YM2149.
constexpr std::array<u8, register_count> register_bits{
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF};

// The logarithmic DAC, out of 65535 (hardware measurement of a Spectrum 128, by Matthew Westcott).
constexpr std::array<i32, 16> dac{0,     901,   1341,  1904,  2775,  4053,  5552,  8972,
                                  11084, 17345, 23115, 29487, 37380, 45041, 55585, 65535};
constexpr i32 attenuation = 10;  // Three channels and a beeper must fit in a 16-bit sample.

}  // namespace

i32 Ay8912::Divider::ticks_left(i32 period) const { return std::max(period - count, 1); }

i32 Ay8912::Divider::advance(i32 ticks, i32 period) {
  const i32 beyond = ticks - ticks_left(period);
  if (beyond < 0) {
    count += ticks;
    return 0;
  }
  count = beyond % period;
  return 1 + beyond / period;
}

// The data sheet: tone and noise are the clock / 16 / period, and a ramp of the envelope is the
// clock / 256 / period. A period of 0 acts as 1.
i32 Ay8912::tone_period(int channel) const {
  const int fine = tone_a + 2 * channel;
  return std::max<i32>(word(registers_[fine + 1], registers_[fine]), 1);
}

i32 Ay8912::noise_period() const { return 2 * std::max<i32>(registers_[noise], 1); }

i32 Ay8912::envelope_period() const {
  return 2 * std::max<i32>(word(registers_[envelope_coarse], registers_[envelope_fine]), 1);
}

bool Ay8912::envelope_holds() const {
  return !bit(registers_[envelope_shape], continues) || bit(registers_[envelope_shape], hold);
}

int Ay8912::envelope_volume() const {
  const u8 shape = registers_[envelope_shape];
  const bool second_ramp = envelope_step_ >= ramp_steps;
  const bool rising = bit(shape, attack) != (second_ramp && bit(shape, alternate));
  if (second_ramp && envelope_holds()) return bit(shape, continues) && rising ? 15 : 0;
  const int step = envelope_step_ % ramp_steps;
  return rising ? step : 15 - step;
}

Ay8912::Voice Ay8912::voice(int channel) const {
  const u8 amplitude = registers_[amplitude_a + channel];
  const bool has_envelope = bit(amplitude, envelope_mode_bit);
  const bool has_tone = !bit(registers_[enable], channel);
  return {.volume = has_envelope ? envelope_volume() : amplitude,
          .tone_period = has_tone ? std::optional(tick_ * 2 * tone_period(channel)) : std::nullopt,
          .has_noise = !bit(registers_[enable], channels + channel),
          .has_envelope = has_envelope};
}

int Ay8912::audible_generators() const {
  const bool envelope_moves = envelope_step_ < ramp_steps || !envelope_holds();
  int audible = 0;
  for (int channel = 0; channel < channels; ++channel) {
    const u8 amplitude = registers_[amplitude_a + channel];
    if (amplitude == 0) continue;
    audible |=
        flag_if(!bit(registers_[enable], channel), low_byte(1 << channel)) |
        flag_if(!bit(registers_[enable], channels + channel), 1 << noise_generator) |
        flag_if(bit(amplitude, envelope_mode_bit) && envelope_moves, 1 << envelope_generator);
  }
  return audible;
}

inline void Ay8912::step(int generator, i32 steps) {
  if (generator < channels) {
    tone_outputs_ ^= low_byte((steps & 1) << generator);
  } else if (generator == noise_generator) {
    // Seventeen bits with taps at 0 and 3. Up to 14 shifts can be done at once, before a new bit
    // reaches a tap.
    for (; steps > 0; steps -= 14) {
      const i32 shifts = std::min(steps, 14);
      const u32 fed_back = (noise_shifter_ ^ noise_shifter_ >> 3) & ((1U << shifts) - 1);
      noise_shifter_ = noise_shifter_ >> shifts | fed_back << (17 - shifts);
    }
  } else {
    const i32 next = envelope_step_ + steps;
    envelope_step_ = envelope_holds() ? std::min(next, ramp_steps) : next % (2 * ramp_steps);
  }
}

Ay8912::Levels Ay8912::levels() const {
  Levels by_outputs{};
  for (int channel = 0; channel < channels; ++channel) {
    const u8 amplitude = registers_[amplitude_a + channel];
    const i32 level = dac[bit(amplitude, envelope_mode_bit) ? envelope_volume() : amplitude & 0x0F];
    for (int lower = 0; lower < 1 << channel; ++lower)
      by_outputs[lower | 1 << channel] = by_outputs[lower] + level;
  }
  return by_outputs;
}

inline void Ay8912::put_out(const Levels& by_outputs, Time time, SoundSink& sound) {
  // A disabled source counts as high, so a channel with neither plays its volume as a sample.
  const int noise_outputs = bit(noise_shifter_, 0) ? 0b111 : 0;
  const int high =
      (tone_outputs_ | registers_[enable]) & (noise_outputs | registers_[enable] >> channels);
  const i32 level = by_outputs[high & 0b111] / attenuation;
  sound.step(time, level - std::exchange(level_, level));
}

// Only the audible generators are stepped one change at a time.
void Ay8912::run(i32 ticks, SoundSink& sound) {
  const std::array dividers{&tone_.front(), &tone_[1], &tone_[2], &noise_, &envelope_};
  const std::array periods{tone_period(0), tone_period(1), tone_period(2), noise_period(),
                           envelope_period()};
  const int audible = audible_generators();
  std::array<i32, generators> due{};
  for (int i = 0; i < generators; ++i) {
    due[i] = bit(audible, i) ? dividers[i]->ticks_left(periods[i]) : ticks + 1;
    const i32 steps = dividers[i]->advance(ticks, periods[i]);
    if (!bit(audible, i)) step(i, steps);
  }
  const auto soonest = [&] { return std::min({due[0], due[1], due[2], due[3], due[4]}); };
  const Time start = std::exchange(last_tick_, last_tick_ + tick_ * ticks);
  if (soonest() > ticks) return;
  Levels by_outputs = levels();
  for (i32 tick = soonest(); tick <= ticks; tick = soonest()) {
#pragma GCC unroll 5
    for (int i = 0; i < generators; ++i) {
      if (due[i] != tick) continue;
      due[i] += periods[i];
      step(i, 1);
      if (i == envelope_generator) by_outputs = levels();
    }
    put_out(by_outputs, start + tick_ * tick, sound);
  }
}

void Ay8912::run_to(Time now, SoundSink& sound) {
  constexpr i64 longest_run = 1 << 20;
  while (now - last_tick_ >= tick_)
    run(static_cast<i32>(std::min((now - last_tick_) / tick_, longest_run)), sound);
}

void Ay8912::write(u8 value, Time now, SoundSink& sound) {
  if (address_ >= register_count) return;
  registers_[address_] = value & register_bits[address_];
  if (address_ == envelope_shape) envelope_step_ = envelope_.count = 0;
  put_out(levels(), now, sound);
}

std::optional<u8> Ay8912::read() const {
  if (address_ >= register_count) return std::nullopt;
  if (address_ < port_a) return registers_[address_];
  // A port reads its pins, which an output can only pull low. Port B has none on this package.
  const u8 pins = address_ == port_b ? 0xFF : port_pins_;
  const bool is_output = bit(registers_[enable], address_ == port_b ? 7 : 6);
  return is_output ? pins & registers_[address_] : pins;
}

void Ay8912::reset(Time now, SoundSink& sound) {
  registers_ = {};
  address_ = 0;
  envelope_step_ = envelope_.count = 0;
  put_out(levels(), now, sound);
}

void Ay8912::fields(StateVisitor& visit) {
  visit("registers", registers_);
  visit("address", address_);
  visit("last_tick", last_tick_);
  visit("tone", tone_);
  visit("tone_outputs", tone_outputs_);
  visit("noise", noise_);
  visit("noise_shifter", noise_shifter_);
  visit("envelope", envelope_);
  visit("envelope_step", envelope_step_, 2 * ramp_steps - 1);
  visit("level", level_, channels * dac.back() / attenuation);
}

}  // namespace tricycle::ay8912
