#include "cores/ula/port.hpp"

namespace tricycle::ula {
namespace {

// EAR, MIC and the speaker share a pin. By bits 4 and 3 it stands at 0.34, 0.66, 3.56 or 3.70 V
// (hardware measurement of an Issue 3 board, by Pera Putnik).
i32 speaker_level(u8 output) {
  constexpr std::array centivolts{34, 66, 356, 370};
  constexpr int gain = 32;
  return centivolts[output >> 3 & 3] * gain;
}

}  // namespace

// The keys have no diodes: a held key carries a low column on to the other keys held in its
// half-row, so three corners of a rectangle read as four.
u8 Port::columns_pulled_low(u8 select) const {
  u8 columns = 0;
  u8 before = 0;
  do {
    before = columns;
    for (int row = 0; row < half_rows; ++row) {
      if (!bit(select, row) || (keys_down_[row] & columns) != 0) columns |= keys_down_[row];
    }
  } while (columns != before);
  return columns;
}

void Port::write(u8 value, Time now, SoundSink& sound) {
  sound.step(now, speaker_level(value) - speaker_level(output_));
  output_ = value & (speaker_bit | mic_bit);
}

void Port::set_key(int half_row, int key, bool down) {
  u8& keys = keys_down_.at(half_row);
  keys = low_byte(down ? keys | 1 << key : keys & ~(1 << key));
}

void Port::fields(StateVisitor& visit) {
  visit("keys_down", keys_down_);
  visit("output", output_);
  visit("issue_2", issue_2_);
}

}  // namespace tricycle::ula
