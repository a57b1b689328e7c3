#include "engine/audio/synthesizer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>

#include "cores/base/wide_vectors.hpp"

namespace tricycle {
namespace {

constexpr int taps = 32;
constexpr int phase_bits = 8;
constexpr int phases = 1 << phase_bits;
constexpr int gain_bits = 14;
constexpr int leak_bits = 20;
constexpr i64 usual_leak = 1 << 11;  // a corner at 14 Hz, at 44.1 kHz

using Kernel = std::array<i32, taps>;

/// A band-limited step from 0 to 1: the integral of a windowed sinc, at every phase of every tap.
std::vector<double> smooth_step() {
  constexpr double pi = std::numbers::pi;
  constexpr double cutoff = 0.82;  // of Nyquist: the window's transition band ends there
  constexpr int width = taps - 1;
  std::vector<double> step{0};
  for (int i = 0; i < width * phases; ++i) {
    const double x = (i + 0.5) / phases - width / 2.0;
    const double blackman =
        0.42 + 0.5 * std::cos(2 * pi * x / width) + 0.08 * std::cos(4 * pi * x / width);
    step.push_back(step.back() + blackman * std::sin(pi * cutoff * x) / x);
  }
  for (double& height : step) height /= step.back();
  return step;
}

/// For each phase, how far the step rises in each sample. Rounding the heights and not the rises
/// makes every step reach exactly its height.
std::vector<Kernel> make_kernels() {
  const std::vector<double> step = smooth_step();
  const auto height = [&](i64 index) {
    return std::lround(
        std::ldexp(step[std::clamp<i64>(index, 0, std::ssize(step) - 1)], gain_bits));
  };
  std::vector<Kernel> kernels(phases);
  for (int phase = 0; phase < phases; ++phase) {
    for (int tap = 0; tap < taps; ++tap) {
      const int start = tap * phases - phase;
      kernels[phase][tap] = static_cast<i32>(height(start + phases) - height(start));
    }
  }
  return kernels;
}

/// Where moments fall, in 2^32nds of a sample.
struct Scale {
  Time from;
  Time to;
  u64 first;
  u64 per_tick;

  [[nodiscard]] u64 position(Time time) const {
    return first + (std::clamp(time, from, to) - from).count * per_tick;
  }
};

/// `right` is null if there is one channel.
TRICYCLE_WIDE_VECTORS void add_steps(std::span<const LevelStep> steps, Scale scale,
                                     const Kernel* by_phase, i32* left, i32* right) {
  for (const LevelStep& step : steps) {
    const u64 at = scale.position(step.time);
    const auto add_to = [&](i32* differences, i32 height) {
      using Taps [[gnu::vector_size(32)]] = i32;
      const Kernel& kernel = by_phase[low_byte(at >> (32 - phase_bits))];
#pragma GCC unroll 4
      for (std::size_t tap = 0; tap < taps; tap += sizeof(Taps) / sizeof(i32)) {
        Taps sums;
        Taps rises;
        std::memcpy(&sums, &differences[(at >> 32) + tap], sizeof sums);
        std::memcpy(&rises, &kernel[tap], sizeof rises);
        sums += rises * height;
        std::memcpy(&differences[(at >> 32) + tap], &sums, sizeof sums);
      }
    };
    if (right == nullptr) {
      add_to(left, step.side == Side::both ? step.height : step.height / 2);
      continue;
    }
    if (step.side != Side::right) add_to(left, step.height);
    if (step.side != Side::left) add_to(right, step.height);
  }
}

}  // namespace

std::span<const i16> Synthesizer::render(const SoundSpan& sound, double sample_rate) {
  const auto samples_per_tick = static_cast<u64>(
      std::llround(std::ldexp(sample_rate, 32) / static_cast<double>(sound.ticks_per_second)));
  const Scale scale{sound.from, sound.to, fraction_, samples_per_tick};
  const u64 end = scale.position(sound.to);
  const std::size_t count = end >> 32;
  samples_.resize(count * sound.channels);
  channels_.resize(sound.channels);
  for (Channel& channel : channels_) channel.differences.resize(count + taps);

  static const std::vector<Kernel> by_phase = make_kernels();
  add_steps(sound.steps, scale, by_phase.data(), channels_[0].differences.data(),
            sound.channels > 1 ? channels_[1].differences.data() : nullptr);

  for (int i = 0; i < sound.channels; ++i) channels_[i].integrate(sound, sample_rate, samples_, i);
  fraction_ = end & 0xFFFFFFFF;
  return samples_;
}

void Synthesizer::Channel::integrate(const SoundSpan& sound, double sample_rate,
                                     std::span<i16> samples, std::size_t first) {
  const OutputFilter& filter = sound.filter;
  const double angle = 2 * std::numbers::pi * filter.high_pass / sample_rate;
  const i64 leak = filter.high_pass == 0 ? usual_leak : std::llround(std::ldexp(angle, leak_bits));
  const bool is_filtered = filter.low_pass != 0 || filter.butterworth != 0;
  circuit.stages[0].tune(1, filter.low_pass, sample_rate);
  circuit.stages[1].tune(2, filter.butterworth, sample_rate);
  const auto next_sample = [&](Circuit& state, i32 difference) {
    state.sum += difference;
    i64 level = state.sum >> gain_bits;
    state.sum -= state.sum * leak >> leak_bits;
    // The quarter keeps silence from fading into subnormal numbers, which are slow.
    if (is_filtered) {
      level = static_cast<i64>(
          state.stages[1].pass(state.stages[0].pass(static_cast<double>(level) + 0.25)));
    }
    return static_cast<i16>(std::clamp<i64>(level, -32768, 32767));
  };

  const std::size_t stride = sound.channels;
  const std::size_t count = samples.size() / stride;
  Circuit state = circuit;
  const i16 resting_sample = next_sample(state, 0);
  if (state == circuit && sound.steps.empty() &&
      std::count(differences.begin(), differences.begin() + taps, 0) == taps) {
    for (std::size_t i = first; i < samples.size(); i += stride) samples[i] = resting_sample;
    return;
  }
  state = circuit;
  for (std::size_t i = 0; i < count; ++i)
    samples[first + i * stride] = next_sample(state, differences[i]);
  circuit = state;
  differences.erase(differences.begin(), differences.begin() + static_cast<std::ptrdiff_t>(count));
}

}  // namespace tricycle
