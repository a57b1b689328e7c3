// Writes to colour registers that a video chip has yet to draw up to. They change nothing but the
// last stage of drawing, so the planes of a line can be fetched in one go in spite of them.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "cores/base/types.hpp"

namespace tricycle::amiga {

struct ColourWrite {
  int x;
  u16 address;
  u16 value;
};

class ColourWrites {
 public:
  /// Returns false if there is no room.
  bool add(ColourWrite write) {
    if (count_ == writes_.size()) return false;
    writes_[count_++] = write;
    return true;
  }

  /// In order. They last until the next is added.
  std::span<const ColourWrite> take() { return {writes_.data(), std::exchange(count_, 0)}; }

 private:
  std::size_t count_ = 0;
  std::array<ColourWrite, 64> writes_{};
};

}  // namespace tricycle::amiga
