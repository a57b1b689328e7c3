// An analogue low-pass filter, on samples.
#pragma once

#include <array>

namespace tricycle {

class LowPass {
 public:
  /// A Butterworth response of one pole or two. With a corner of zero it passes everything.
  void tune(int poles, double corner, double sample_rate);

  double pass(double input) {
    const double output = forward_[0] * input + forward_[1] * last_input_ -
                          back_[0] * last_outputs_[0] - back_[1] * last_outputs_[1];
    last_input_ = input;
    last_outputs_ = {output, last_outputs_[0]};
    return output;
  }

  bool operator==(const LowPass&) const = default;

 private:
  std::array<double, 2> forward_{1, 0};
  std::array<double, 2> back_{};
  double last_input_ = 0;
  std::array<double, 2> last_outputs_{};
};

}  // namespace tricycle
