// Denise's colour registers, and the way from a run of pixels to their colours.
#pragma once

#include <array>

#include "cores/base/types.hpp"

namespace tricycle::amiga {

/// A byte for each value of the six planes.
using PixelTable = std::array<u8, 64>;

/// A run of pixels, a byte each, with the bits of the odd planes and of the even ones apart.
struct Pixels {
  const u8* odd;
  const u8* even;
  int depth;  ///< No pixel has more planes.
};

/// Gives each column its pixel.
void combine(std::span<u8> columns, const Pixels& pixels);
/// Gives each column `table[pixel]`.
void translate(std::span<u8> columns, const Pixels& pixels, const PixelTable& table);
/// The same, without the host's vector instructions.
void translate_portably(std::span<u8> columns, const Pixels& pixels, const PixelTable& table);

class Palette {
 public:
  static constexpr int register_count = 32;

  /// The numbers after the registers' are those colours at half brightness.
  u16 operator[](int number) const { return colours_[number]; }

  void set(int number, u16 value) {
    keep(number, value & 0xFFF);
    keep(number + register_count, value >> 1 & 0x777);
  }

  /// With the background colour.
  void fill(std::span<u16> line) const;
  /// Gives each column of `line` the colour of its number. None has more bits than `depth`, or than
  /// four.
  void paint(std::span<u16> line, const u8* numbers, int depth) const;
  /// The same, without the host's vector instructions.
  void paint_portably(std::span<u16> line, const u8* numbers) const;

 private:
  void keep(int number, u16 colour) {
    colours_[number] = colour;
    low_bytes_[number] = low_byte(colour);
    high_bytes_[number] = high_byte(colour);
  }

  std::array<u16, 64> colours_{};
  // The same again, for vector instructions, which look up bytes.
  PixelTable low_bytes_{};
  PixelTable high_bytes_{};
};

}  // namespace tricycle::amiga
