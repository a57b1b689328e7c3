// A choice of frames by number, written as "100-250,400,900-".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cores/base/types.hpp"

namespace tricycle::trace {

class FrameRanges {
 public:
  /// Holds every frame.
  FrameRanges() = default;
  /// Throws if `text` is not of that form.
  explicit FrameRanges(std::string_view text);

  [[nodiscard]] bool contains(i64 frame) const;
  /// Empty for every frame.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  struct Range {
    i64 first;
    i64 last;
  };

  std::string text_;
  std::vector<Range> ranges_;
};

}  // namespace tricycle::trace
