// The television of a machine that keeps no picture of its own. It knows only the signal:
//
//  - a sync pulse that comes late in a line starts the next one;
//  - a long one starts a field;
//  - without them, both time bases run free.
//
// The limits are those of a tolerant set, and are guesses. Times are in the ZX81's clocks.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "cores/base/picture.hpp"
#include "cores/base/state_visitor.hpp"

namespace tricycle::zx81 {

constexpr i64 clock_rate = 3'250'000;
constexpr Ticks line_length{207};
constexpr int pixels_per_clock = 2;

constexpr int picture_width = 320;
constexpr int picture_height = 240;
// Where the firmware's 256 by 192 pixels fall.
constexpr int paper_left = 32;
constexpr int paper_top = 24;

constexpr u8 white = 0;
constexpr u8 black = 1;
constexpr std::array<u32, 2> palette{0xFFFFFF, 0x000000};

struct Standard {
  int lines;        ///< In the firmware's field.
  int lines_above;  ///< From the start of its vertical sync to the picture's first row.

  [[nodiscard]] constexpr Ticks field_length() const { return line_length * lines; }
};

constexpr Standard standard_50_hz{310, 38};
constexpr Standard standard_60_hz{262, 14};

class Television {
 public:
  explicit Television(const Standard& standard);

  void run_to(Time now) {
    while (due_ <= now) [[unlikely]] pass_deadline();
  }

  void set_sync(Time now, bool is_on);

  /// Eight pixels from now on, the highest bit first. A 1 is black.
  void show(Time now, u8 pixels) {
    run_to(now);
    if (row_ < 0 || row_ >= picture_height) return;
    const int x = x_at(now);
    if (x < 0 || x > picture_width - 8) [[unlikely]]
      return show_clipped(x, pixels);
    put(pixels, &drawing_.row(row_)[x]);
  }

  /// The part of the picture that the beam crosses in that time, or until anything else is due. To
  /// `put` pixels there is to `show` them.
  [[nodiscard]] std::span<u8> room_between(Time from, Time until) {
    const int left = x_at(from);
    const int right = std::min(x_at(std::min(until, due_)), picture_width);
    if (row_ < 0 || row_ >= picture_height || left < 0 || left >= right) return {};
    return drawing_.row(row_).subspan(left, right - left);
  }
  static void put(u8 pixels, u8* place) { std::memcpy(place, spread[pixels].data(), 8); }

  /// If the signal stays as it is.
  [[nodiscard]] Time picture_end() const;
  /// Whether one has ended since this was last asked.
  bool take_picture();
  [[nodiscard]] const Picture& picture() const { return shown_; }
  /// When the beam was at a pixel of `picture`. Nothing if it did not get that far.
  [[nodiscard]] std::optional<Time> time_of(int x, int y) const;

  // The beam, in the picture's pixels.
  [[nodiscard]] int x_at(Time time) const {
    return static_cast<int>((time - line_start_ - left_edge).count) * pixels_per_clock;
  }
  [[nodiscard]] int y_at(Time time) const {
    return row_ >= 0 ? row_ : std::min(row_by_time(time), -1);
  }

  void fields(StateVisitor& visit);
  void output_fields(StateVisitor& visit);
  /// For checking a state that has been read in.
  [[nodiscard]] bool is_caught_up(Time now) const;

 private:
  static constexpr Ticks left_edge{39};  // from the start of the sync pulse
  // The line oscillator is slow, so that it drifts until it finds the pulses.
  static constexpr Ticks shortest_line{187};
  static constexpr Ticks free_line{224};
  static constexpr Ticks shortest_vertical_sync{310};
  static constexpr Ticks shortest_field = line_length * 240;
  static const std::array<std::array<u8, 8>, 256> spread;

  [[nodiscard]] int row_by_time(Time time) const;
  [[nodiscard]] Time field_trigger() const;
  [[nodiscard]] Time foot_of_picture() const;
  void find_deadline();
  void pass_deadline();
  void start_line(Time now);
  void start_field(Time now);
  void end_picture(Time now);
  void blank_to(Time now);
  void show_clipped(int x, u8 pixels);

  Standard standard_;
  Time line_start_;
  Time field_start_;  ///< After a picture, that of the next field if no sync comes.
  Time last_vertical_sync_;
  Time sync_start_;
  bool is_sync_on_ = false;
  int row_ = -1;  ///< -1 above the picture.
  bool has_picture_ = false;
  Time due_;

  Picture drawing_{picture_width, picture_height};
  Picture shown_{picture_width, picture_height};
  using RowStarts = std::array<Time, picture_height>;  // 0 for one that was not reached
  RowStarts drawing_rows_{};
  RowStarts shown_rows_{};
};

// These are inline, since a tape's loader starts and ends a pulse in each turn of its loop.

inline void Television::set_sync(Time now, bool is_on) {
  if (is_on == is_sync_on_) return;
  run_to(now);
  if (is_on) {
    // Above the picture it takes any pulse, to make up for those that the vertical sync has hidden.
    if (row_ < 0 || now - line_start_ >= shortest_line) start_line(now);
    sync_start_ = now;
  } else {
    blank_to(now);
  }
  is_sync_on_ = is_on;
  find_deadline();
}

inline Time Television::picture_end() const {
  return has_picture_ ? Time{} : std::min(field_trigger(), foot_of_picture());
}

inline Time Television::field_trigger() const {
  const bool counts = is_sync_on_ && sync_start_ - last_vertical_sync_ >= shortest_field;
  return counts ? sync_start_ + shortest_vertical_sync : Time::never();
}

inline Time Television::foot_of_picture() const {
  return field_start_ + line_length * (standard_.lines_above + picture_height + 1);
}

inline void Television::find_deadline() {
  due_ = std::min({line_start_ + free_line, field_trigger(), foot_of_picture()});
}

/// Sync is blacker than black.
inline void Television::blank_to(Time now) {
  if (!is_sync_on_ || row_ < 0 || row_ >= picture_height) return;
  const int from = std::clamp(x_at(std::max(sync_start_, line_start_)), 0, picture_width);
  const int to = std::clamp(x_at(now), from, picture_width);
  std::ranges::fill(drawing_.row(row_).subspan(from, to - from), black);
}

}  // namespace tricycle::zx81
