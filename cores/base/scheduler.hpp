// A machine's deadlines: a fixed array, one entry per kind of event, with the minimum cached.
// `Event` is an enum that ends with `count`. Of two events due at once, the lower goes first.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "cores/base/clock.hpp"
#include "cores/base/state_visitor.hpp"

namespace tricycle {

template <class Event>
class Scheduler {
 public:
  Scheduler() { deadlines_.fill(Time::never()); }

  [[nodiscard]] Time next() const { return next_; }
  [[nodiscard]] Time deadline(Event event) const { return deadlines_[index(event)]; }

  /// Replaces the event's earlier deadline, if it had one.
  void schedule(Event event, Time time) {
    const Time before = std::exchange(deadlines_[index(event)], time);
    if (time <= next_) {
      next_ = time;
    } else if (before == next_) {
      find_next();
    }
  }

  void cancel(Event event) { schedule(event, Time::never()); }

  /// Removes and returns the earliest event that is due by `now`.
  std::optional<Event> take_due(Time now) {
    if (now < next_) return std::nullopt;
    std::size_t first = 0;
    while (deadlines_[first] != next_) ++first;
    deadlines_[first] = Time::never();
    find_next();
    return static_cast<Event>(first);
  }

  void fields(StateVisitor& visit) {
    visit("deadlines", deadlines_);
    find_next();
  }

 private:
  static constexpr std::size_t index(Event event) { return static_cast<std::size_t>(event); }
  void find_next() {
    i64 soonest = Time::never().count;
    for (const Time deadline : deadlines_) soonest = std::min(soonest, deadline.count);
    next_ = Time{soonest};
  }

  std::array<Time, static_cast<std::size_t>(Event::count)> deadlines_;
  Time next_ = Time::never();
};

}  // namespace tricycle
