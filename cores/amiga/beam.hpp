// Agnus's beam counters.
//
// `h` numbers a line's DMA slots as the Hardware Reference Manual's chart does, where DDFSTRT = $38
// starts a fetch in slot $38. Agnus decides on a slot some clocks before it comes, so the count
// that VHPOSR shows is ahead of this one.
#pragma once

#include "cores/base/state_visitor.hpp"

namespace tricycle::amiga {

constexpr int short_line = 227;
constexpr int longest_line = 228;

struct Beam {
  static constexpr int lead = 5;      ///< Of the count that VHPOSR shows, over `h`.
  static constexpr int line_lag = 2;  ///< The line's number changes so long after that wraps.
  static constexpr int highest_line = 511;

  int h = 0;
  int v = 0;
  bool ntsc = false;
  bool interlaced = false;
  bool long_frame = true;
  bool long_line = false;  ///< NTSC's lines are 227.5 clocks long, on average.
  bool stopped = false;    ///< By ERSY, at count 0.

  [[nodiscard]] int line_length() const { return long_line ? longest_line : short_line; }
  [[nodiscard]] int slot_of_count_0() const { return line_length() - lead; }
  [[nodiscard]] constexpr int last_line() const {
    return (ntsc ? 261 : 311) + (long_frame ? 1 : 0);
  }
  /// Where vertical blanking ends, and the sprites fetch their first control words.
  [[nodiscard]] int first_line() const { return ntsc ? 20 : 25; }

  void next_line() {
    h = 0;
    long_line = ntsc && !long_line;
    // A count that has been set beyond the longest field runs on until it overflows.
    const int last = v > Beam{}.last_line() ? highest_line : last_line();
    if (v++ < last) return;
    v = 0;
    long_frame = long_frame != interlaced;
  }

  /// If so, `as_read` only adds the lead.
  [[nodiscard]] bool is_read_in_same_line() const { return h < short_line - lead && !stopped; }

  /// What VPOSR and VHPOSR show.
  [[nodiscard]] Beam as_read() const {
    Beam ahead = *this;
    const int past_end = stopped ? 0 : h - slot_of_count_0();
    if (past_end >= line_lag) ahead.next_line();
    ahead.h = past_end >= 0 ? past_end : h + lead;
    return ahead;
  }

  void fields(StateVisitor& visit) {
    visit("h", h, longest_line);
    visit("v", v, highest_line);
    visit("ntsc", ntsc);
    visit("interlaced", interlaced);
    visit("long_frame", long_frame);
    visit("long_line", long_line);
    visit.since_version(2, [&] { visit("stopped", stopped); });
  }
};

}  // namespace tricycle::amiga
