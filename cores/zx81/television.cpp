#include "cores/zx81/television.hpp"

#include <utility>

namespace tricycle::zx81 {

const std::array<std::array<u8, 8>, 256> Television::spread = [] {
  std::array<std::array<u8, 8>, 256> all{};
  for (std::size_t pixels = 0; pixels < all.size(); ++pixels) {
    for (int i = 0; i < 8; ++i) all[pixels][i] = bit(pixels, 7 - i) ? black : white;
  }
  return all;
}();

Television::Television(const Standard& standard) : standard_(standard) { find_deadline(); }

bool Television::take_picture() { return std::exchange(has_picture_, false); }

std::optional<Time> Television::time_of(int x, int y) const {
  if (shown_rows_[y] == Time{}) return std::nullopt;
  return shown_rows_[y] + left_edge + Ticks{x / pixels_per_clock};
}

// The firmware starts a vertical sync a little after a line's pulse.
int Television::row_by_time(Time time) const {
  const Ticks from_field =
      time - field_start_ + standard_.field_length() + Ticks{line_length.count * 3 / 4};
  return static_cast<int>(from_field / line_length) - standard_.lines - standard_.lines_above;
}

void Television::pass_deadline() {
  if (due_ == field_trigger()) {
    start_field(due_);
  } else if (due_ == foot_of_picture()) {
    end_picture(due_);
    field_start_ += standard_.field_length();
  } else {
    start_line(due_);
  }
  find_deadline();
}

void Television::start_line(Time now) {
  blank_to(now);
  line_start_ = now;
  if (row_ >= 0 || row_by_time(now) >= 0) row_ = std::min(row_ + 1, picture_height);
  if (row_ < 0 || row_ == picture_height) return;
  std::ranges::fill(drawing_.row(row_), white);
  drawing_rows_[row_] = now;
}

void Television::start_field(Time now) {
  if (row_ >= picture_height / 2) end_picture(now);
  row_ = -1;
  field_start_ = last_vertical_sync_ = sync_start_;
}

void Television::end_picture(Time now) {
  blank_to(now);
  for (int y = row_ + 1; y < picture_height; ++y) {
    std::ranges::fill(drawing_.row(y), black);
    drawing_rows_[y] = {};
  }
  std::swap(drawing_, shown_);
  shown_rows_ = drawing_rows_;
  row_ = -1;
  has_picture_ = true;
}

void Television::show_clipped(int x, u8 pixels) {
  for (const u8 colour : spread[pixels]) {
    if (x >= 0 && x < picture_width) drawing_.row(row_)[x] = colour;
    ++x;
  }
}

void Television::fields(StateVisitor& visit) {
  const auto moment = [&](std::string_view name, Time& time) {
    visit(name, time.count, latest_time.count);
  };
  moment("line_start", line_start_);
  moment("field_start", field_start_);
  moment("last_vertical_sync", last_vertical_sync_);
  moment("sync_start", sync_start_);
  visit("is_sync_on", is_sync_on_);
  int rows_begun = row_ + 1;
  visit("rows_begun", rows_begun, picture_height + 1);
  row_ = rows_begun - 1;
  find_deadline();
}

void Television::output_fields(StateVisitor& visit) {
  visit.memory("drawing", drawing_.pixels());
  visit.memory("last_frame", shown_.pixels());
  visit("drawing_rows", drawing_rows_);
  visit("last_frame_rows", shown_rows_);
  for (Time& start : shown_rows_) start = std::min(start, latest_time);
}

bool Television::is_caught_up(Time now) const {
  return now < due_ && std::max({line_start_, last_vertical_sync_, sync_start_}) <= now &&
         field_start_ - now < standard_.field_length();
}

}  // namespace tricycle::zx81
