// Changes to the screen that the ULA has yet to hear of. Instructions only note them, so as to
// make no call: see cores/base/chain.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "cores/base/chain.hpp"
#include "cores/ula/video.hpp"

namespace tricycle::spectrum {

class ScreenWrites {
 public:
  [[nodiscard]] bool is_empty() const { return count_ == 0; }
  void add(int clock, u16 offset, u8 old_value) { writes_[count_++] = {clock, offset, old_value}; }

  /// Takes them all back, and makes each again once the beam has shown what was there.
  void replay(ula::Video& video, u8* screen, ula::Canvas& canvas) {
    const std::span<Write> writes(writes_.data(), std::exchange(count_, 0));
    std::for_each(writes.rbegin(), writes.rend(),
                  [&](Write& write) { std::swap(screen[write.offset], write.other_value); });
    for (const Write& write : writes) {
      video.before_write(write.offset, write.clock, ula::Screen(screen, ula::screen_size), canvas);
      screen[write.offset] = write.other_value;
    }
  }

 private:
  struct Write {
    int clock;
    u16 offset;
    u8 other_value;
  };

  std::size_t count_ = 0;
  std::array<Write, longest_chain.count / 3> writes_{};  ///< A write takes three clocks.
};

}  // namespace tricycle::spectrum
