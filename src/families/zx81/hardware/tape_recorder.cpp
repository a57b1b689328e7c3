#include "families/zx81/hardware/tape_recorder.hpp"

#include <algorithm>
#include <utility>

#include "cores/zx81/television.hpp"
#include "families/zx81/formats/program.hpp"

namespace tricycle::zx81 {
namespace {

constexpr Ticks end_of_file{clock_rate / 100};

i64 microseconds_in(Ticks length) { return length.count * 1'000'000 / clock_rate; }

}  // namespace

void TapeRecorder::end_long_pulse(Time now) {
  run_to(now);
  const Time last = std::exchange(last_edge_, now);
  if (now - last > longest_saved_pulse) return;
  if (!decoder_.is_in_burst()) {
    output.edges.push_back(last);
    ++edges_;
  }
  output.edges.push_back(now);
  ++edges_;
  decoder_.pulse(microseconds_in(now - last));
}

void TapeRecorder::run_to(Time now) {
  if (now - last_edge_ > longest_saved_pulse && decoder_.is_in_burst()) end_bit();
  if (now - last_edge_ > end_of_file) start_again();
}

void TapeRecorder::end_bit() {
  const std::optional<bool> is_one = decoder_.end_burst();
  if (!is_one) return start_again();
  shifter_ = low_word(shifter_ << 1 | (*is_one ? 1 : 0));
  if (shifter_ < 0x100) return;
  bytes_.push_back(low_byte(std::exchange(shifter_, 1)));
  if (const std::optional<Program> program = program_in(bytes_)) {
    finished_.push_back({SavedData::Kind::tape, program->name, ".p",
                         Bytes(program->memory.begin(), program->memory.end()), true});
    output.decoded_edges += edges_;
    output.is_file_open = false;
    start_again();
  }
  if (bytes_.size() > 0xFFFF) start_again();
}

void TapeRecorder::start_again() {
  shifter_ = 1;
  bytes_.clear();
  edges_ = 0;
}

// A tune has no bits.
bool TapeRecorder::is_save(const Burst& burst) {
  constexpr std::size_t fewest_of_each = 8;
  BitDecoder decoder;
  std::array<std::size_t, 2> bits{};
  for (const u32 length : burst.pulses) {
    if (const auto is_one = decoder.pulse(microseconds_in(Ticks{length}))) ++bits[*is_one ? 1 : 0];
  }
  const std::size_t pulses_of_bits = 8 * bits[0] + 18 * bits[1];
  const std::size_t slack = burst.pulses.size() / 16;
  return std::min(bits[0], bits[1]) >= fewest_of_each &&
         pulses_of_bits + slack >= burst.pulses.size() &&
         pulses_of_bits <= burst.pulses.size() + slack;
}

std::optional<SavedData> TapeRecorder::take() {
  if (finished_.empty()) return std::nullopt;
  SavedData first = std::move(finished_.front());
  finished_.pop_front();
  return first;
}

void TapeRecorder::fields(StateVisitor& visit) {
  visit("last_edge", last_edge_);
  visit("decoder", decoder_);
  visit("shifter", shifter_, 0xFF);
  visit.buffer("bytes", bytes_);
}

}  // namespace tricycle::zx81
