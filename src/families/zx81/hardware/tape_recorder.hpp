// A recorder on the MIC socket. It turns a program that is saved at the ROM's speed into a P file.
#pragma once

#include <deque>
#include <optional>

#include "families/zx81/formats/signal.hpp"
#include "machine/facets.hpp"

namespace tricycle::zx81 {

class TapeRecorder {
 public:
  TapeOutput output{is_save};

  /// The socket carries the vertical sync, through a filter that passes little but SAVE's tone.
  void edge(Time now) {
    if (now - last_edge_ >= shortest_saved_pulse) return end_long_pulse(now);
    last_edge_ = now;
    decoder_ = {};
  }
  /// Lets silence end a bit or a file.
  void run_to(Time now);

  [[nodiscard]] bool hears_tone() const {
    return decoder_.is_in_burst() || shifter_ != 1 || is_recording();
  }
  [[nodiscard]] bool is_recording() const { return !bytes_.empty(); }
  std::optional<SavedData> take();

  void fields(StateVisitor& visit);

 private:
  // Longer than a line, which some programs mark with a pulse, and shorter than a vertical sync.
  static constexpr Ticks shortest_saved_pulse{260};
  static constexpr Ticks longest_saved_pulse{900};

  static bool is_save(const Burst& burst);

  void end_long_pulse(Time now);
  void end_bit();
  void start_again();

  Time last_edge_;
  BitDecoder decoder_;
  u16 shifter_ = 1;  ///< The bits of the byte in progress, behind a leading 1.
  Bytes bytes_;
  std::size_t edges_ = 0;  ///< Of this file. Like `output`, this is no part of a state.
  std::deque<SavedData> finished_;
};

}  // namespace tricycle::zx81
