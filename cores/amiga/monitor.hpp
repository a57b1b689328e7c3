// What a monitor keeps of the lines that it is sent: the field being drawn, and the last two.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "cores/amiga/line.hpp"

namespace tricycle::amiga {

constexpr int field_height = 288;
constexpr int picture_height = 2 * field_height;

/// From $RGB to $RRGGBB.
constexpr u32 from_12_bits(u32 colour) {
  return ((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | (colour & 0xF)) * 17;
}

class Monitor {
 public:
  /// A pixel is a word, $RGB, or if it is `deep` a longword, $RRGGBB.
  explicit Monitor(bool deep)
      : width_(deep ? 2 * picture_width : picture_width),
        drawing_{std::vector<u16>(width_ * field_height)},
        last_(drawing_),
        before_last_(drawing_) {}

  template <class Colour>
  void put_line(int row, std::span<const Colour, picture_width> line) {
    constexpr std::size_t width = picture_width * sizeof(Colour) / sizeof(u16);
    std::memcpy(&drawing_.words[row * width], line.data(), line.size_bytes());
    // Three fields do not stay in the host's cache, and waiting for a row costs more than drawing
    // it.
    constexpr int words_in_cache_line = 32;
    const u16* const next = &drawing_.words[std::min(row + 1, field_height - 1) * width];
#pragma GCC unroll 48
    for (std::size_t x = 0; x < width; x += words_in_cache_line) __builtin_prefetch(next + x, 1);
  }

  void end_field(int rows, bool interlaced, bool long_frame) {
    std::ranges::fill(std::span(drawing_.words).subspan(std::clamp(rows, 0, field_height) * width_),
                      0);
    drawing_.interlaced = interlaced;
    drawing_.long_frame = long_frame;
    std::swap(before_last_, last_);
    std::swap(last_, drawing_);
  }

  [[nodiscard]] bool is_woven() const {
    return last_.interlaced && last_.long_frame != before_last_.long_frame;
  }

  /// A row of the last whole picture: two interlaced fields woven, or one with its lines doubled.
  [[nodiscard]] std::span<const u16> row(int y) const {
    const bool from_last = !is_woven() || last_.long_frame == (y % 2 == 0);
    return std::span((from_last ? last_ : before_last_).words).subspan(y / 2 * width_, width_);
  }

  /// The same as $RRGGBB.
  [[nodiscard]] std::array<u32, picture_width> colours(int y) const {
    std::array<u32, picture_width> all;
    if (width_ == picture_width) {
      std::ranges::transform(row(y), all.begin(), from_12_bits);
    } else {
      std::memcpy(all.data(), row(y).data(), sizeof all);
    }
    return all;
  }

  /// Its pixels, in the host's order.
  [[nodiscard]] ByteView last_field() const {
    return {reinterpret_cast<const u8*>(last_.words.data()), sizeof(u16) * last_.words.size()};
  }

  void fields(StateVisitor& visit) {
    visit("drawing", drawing_);
    visit("last", last_);
    visit("before_last", before_last_);
  }

 private:
  struct Field {
    std::vector<u16> words;
    bool interlaced = false;
    bool long_frame = true;

    void fields(StateVisitor& visit) {
      visit_words(visit, "pixels", words);
      visit("interlaced", interlaced);
      visit("long_frame", long_frame);
    }
  };

  std::size_t width_;  ///< In words.
  Field drawing_;
  Field last_;
  Field before_last_;
};

}  // namespace tricycle::amiga
