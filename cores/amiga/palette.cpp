#include "cores/amiga/palette.hpp"

#include <algorithm>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace tricycle::amiga {

#ifdef __x86_64__
namespace {

/// Sixteen bytes in each half of a vector.
[[gnu::target("avx2")]] __m256i load_halves(const u8* first, const u8* second) {
  return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(second),
                             reinterpret_cast<const __m128i*>(first));
}

/// In a table for indices of so many bits. A shuffle picks from 16 bytes by the low four bits of an
/// index, and a blend picks from two bytes by the top bit.
template <int bits>
[[gnu::target("avx2")]] __m256i look_up(const u8* table, __m256i indices) {
  if constexpr (bits == 4) {
    const __m128i entries = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), indices);
  } else {
    return _mm256_blendv_epi8(look_up<bits - 1>(table, indices),
                              look_up<bits - 1>(table + (1 << (bits - 1)), indices),
                              _mm256_slli_epi16(indices, 8 - bits));
  }
}

constexpr std::size_t columns_in_half = 16;

/// Two groups of columns at a time. At the end of the line they overlap those before.
template <int depth>
[[gnu::target("avx2")]] void paint_with_avx2(std::span<u16> line, Pixels pixels,
                                             const PixelTable& numbers, const PixelTable& low_bytes,
                                             const PixelTable& high_bytes) {
  const std::size_t last = line.size() - columns_in_half;
  for (std::size_t column = 0; column < line.size(); column += 2 * columns_in_half) {
    const std::size_t first = std::min(column, last);
    const std::size_t second = std::min(column + columns_in_half, last);
    const __m256i pixel = load_halves(pixels.odd + first, pixels.odd + second) |
                          load_halves(pixels.even + first, pixels.even + second);
    const __m256i number = look_up<depth>(numbers.data(), pixel);
    const __m256i low = look_up<depth>(low_bytes.data(), number);
    const __m256i high = look_up<depth>(high_bytes.data(), number);
    auto* const to_first = reinterpret_cast<__m128i*>(&line[first]);
    auto* const to_second = reinterpret_cast<__m128i*>(&line[second]);
    _mm256_storeu2_m128i(to_second, to_first, _mm256_unpacklo_epi8(low, high));
    _mm256_storeu2_m128i(to_second + 1, to_first + 1, _mm256_unpackhi_epi8(low, high));
  }
}

}  // namespace
#endif

void Palette::paint(std::span<u16> line, const Pixels& pixels, const PixelTable& numbers) const {
#ifdef __x86_64__
  if (line.size() >= columns_in_half && __builtin_cpu_supports("avx2")) {
    constexpr std::array painters{paint_with_avx2<4>, paint_with_avx2<5>, paint_with_avx2<6>};
    return painters[std::max(pixels.depth - 4, 0)](line, pixels, numbers, low_bytes_, high_bytes_);
  }
#endif
  paint_portably(line, pixels, numbers);
}

void Palette::paint_portably(std::span<u16> line, const Pixels& pixels,
                             const PixelTable& numbers) const {
  for (std::size_t column = 0; column < line.size(); ++column)
    line[column] = colours_[numbers[pixels.odd[column] | pixels.even[column]]];
}

}  // namespace tricycle::amiga
