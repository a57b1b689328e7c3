// Writes that take effect some slots after they are made. Those due together keep their order.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "cores/amiga/agnus.hpp"

namespace tricycle::amiga {

class DelayLine {
 public:
  [[nodiscard]] Time next() const { return entries_[0].due; }

  /// Few delays are over eight slots, and a slot adds only a few writes, so there is always room.
  void add(Time due, Transfer write) {
    if (count_ == capacity) return;
    int place = count_++;
    for (; place > 0 && entries_[place - 1].due > due; --place)
      entries_[place] = entries_[place - 1];
    entries_[place] = {due, write};
  }

  /// The same, but ahead of all the others, none of which is due sooner.
  void add_first(Time due, Transfer write) {
    add(Time{}, write);
    entries_[0].due = due;
  }

  [[nodiscard]] bool holds(auto is_wanted) const {
    for (int place = 0; place < count_; ++place) {
      if (is_wanted(entries_[place].write)) return true;
    }
    return false;
  }

  void cancel(u16 address) {
    int kept = 0;
    for (int place = 0; place < count_; ++place) {
      const Entry entry = std::exchange(entries_[place], {});
      if (entry.write.address != address) entries_[kept++] = entry;
    }
    count_ = kept;
  }

  Transfer take() {
    const Transfer first = entries_[0].write;
    // The entry after the last is always an empty one.
    for (int place = 0; place < count_; ++place) entries_[place] = entries_[place + 1];
    --count_;
    return first;
  }

  void fields(StateVisitor& visit) {
    visit("count", count_, capacity);
    std::fill(entries_.begin() + count_, entries_.end(), Entry{});
    for (int place = 0; place < count_; ++place) visit(std::to_string(place), entries_[place]);
  }

 private:
  static constexpr int capacity = 32;

  struct Entry {
    Time due = Time::never();
    Transfer write{};

    void fields(StateVisitor& visit) {
      visit("due", due);
      visit("address", write.address);
      visit("value", write.value);
    }
  };

  std::array<Entry, capacity + 1> entries_{};
  int count_ = 0;
};

}  // namespace tricycle::amiga
