// Turns a machine's steps in level into samples, with nothing above half the sample rate.
//
// Each step adds a windowed sinc, taken at its fraction of a sample, to a buffer of differences.
// Summing that buffer gives the signal; a slight leak in the sum removes DC, as the coupling
// capacitor of an amplifier would. The machine's own analogue filters come last. Slicing a run
// never changes a sample.
#pragma once

#include <vector>

#include "engine/audio/low_pass.hpp"
#include "machine/machine.hpp"

namespace tricycle {

/// A run's sound: the steps between two moments.
struct SoundSpan {
  std::span<const LevelStep> steps;
  Time from;
  Time to;
  i64 ticks_per_second;
  int channels = 1;
  OutputFilter filter = {};
};

class Synthesizer {
 public:
  /// Returns the samples that are now complete, left and right by turns if there are two
  /// channels. They last until the next call.
  std::span<const i16> render(const SoundSpan& sound, double sample_rate);

 private:
  struct Circuit {
    i64 sum = 0;
    std::array<LowPass, 2> stages;

    bool operator==(const Circuit&) const = default;
  };

  struct Channel {
    void integrate(const SoundSpan& sound, double sample_rate, std::span<i16> samples,
                   std::size_t first);

    std::vector<i32> differences;
    Circuit circuit;
  };

  u64 fraction_ = 0;  ///< Of a sample, out of 2^32, at which the next span starts.
  std::vector<Channel> channels_;
  std::vector<i16> samples_;
};

}  // namespace tricycle
