#include "cores/amiga/palette.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "cores/base/wide_vectors.hpp"

namespace tricycle::amiga {
namespace {

/// Calls `action(first)` for groups that cover a run. The last overlaps the one before.
template <std::size_t width>
void for_each_group(std::size_t size, auto action) {
#pragma GCC unroll 4
  for (std::size_t first = 0; first + width < size; first += width) action(first);
  action(size - width);
}

TRICYCLE_WIDE_VECTORS void or_bytes(std::span<u8> into, const u8* some, const u8* others) {
  using Group [[gnu::vector_size(32)]] = u8;
  if (into.size() < sizeof(Group)) {
    std::transform(some, some + into.size(), others, into.begin(), std::bit_or());
    return;
  }
  for_each_group<sizeof(Group)>(into.size(), [=](std::size_t first) {
    Group one;
    Group other;
    std::memcpy(&one, some + first, sizeof one);
    std::memcpy(&other, others + first, sizeof other);
    one |= other;
    std::memcpy(&into[first], &one, sizeof one);
  });
}

TRICYCLE_WIDE_VECTORS void fill_words(std::span<u16> into, u16 value) {
  using Group [[gnu::vector_size(32)]] = u16;
  constexpr std::size_t width = sizeof(Group) / sizeof value;
  if (into.size() < width) {
    std::ranges::fill(into, value);
    return;
  }
  const Group group = Group{} + value;
  for_each_group<width>(
      into.size(), [&](std::size_t first) { std::memcpy(&into[first], &group, sizeof group); });
}

#ifdef __x86_64__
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

// Each takes two groups of columns at a time. At the end of the run they overlap those before.

template <int depth>
[[gnu::target("avx2")]] void translate_with_avx2(std::span<u8> columns, Pixels pixels,
                                                 const PixelTable table) {
  const std::size_t last = columns.size() - columns_in_half;
  for (std::size_t column = 0; column < columns.size(); column += 2 * columns_in_half) {
    const std::size_t first = std::min(column, last);
    const std::size_t second = std::min(column + columns_in_half, last);
    const __m256i pixel = load_halves(pixels.odd + first, pixels.odd + second) |
                          load_halves(pixels.even + first, pixels.even + second);
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(&columns[second]),
                         reinterpret_cast<__m128i*>(&columns[first]),
                         look_up<depth>(table.data(), pixel));
  }
}

template <int depth>
[[gnu::target("avx2")]] void paint_with_avx2(u16* __restrict line, std::size_t size,
                                             const u8* numbers, const PixelTable& low_bytes,
                                             const PixelTable& high_bytes) {
  const std::size_t last = size - columns_in_half;
  for (std::size_t column = 0; column < size; column += 2 * columns_in_half) {
    const std::size_t first = std::min(column, last);
    const std::size_t second = std::min(column + columns_in_half, last);
    const __m256i number = load_halves(numbers + first, numbers + second);
    const __m256i low = look_up<depth>(low_bytes.data(), number);
    const __m256i high = look_up<depth>(high_bytes.data(), number);
    auto* const to_first = reinterpret_cast<__m128i*>(line + first);
    auto* const to_second = reinterpret_cast<__m128i*>(line + second);
    _mm256_storeu2_m128i(to_second, to_first, _mm256_unpacklo_epi8(low, high));
    _mm256_storeu2_m128i(to_second + 1, to_first + 1, _mm256_unpackhi_epi8(low, high));
  }
}

bool suits_avx2(std::size_t columns) {
  return columns >= columns_in_half && __builtin_cpu_supports("avx2");
}
#endif

}  // namespace

void combine(std::span<u8> columns, const Pixels& pixels) {
  or_bytes(columns, pixels.odd, pixels.even);
}

void translate(std::span<u8> columns, const Pixels& pixels, const PixelTable& table) {
#ifdef __x86_64__
  if (suits_avx2(columns.size())) {
    constexpr std::array by_depth{translate_with_avx2<4>, translate_with_avx2<5>,
                                  translate_with_avx2<6>};
    return by_depth[std::max(pixels.depth - 4, 0)](columns, pixels, table);
  }
#endif
  translate_portably(columns, pixels, table);
}

void translate_portably(std::span<u8> columns, const Pixels& pixels, const PixelTable& table) {
  for (std::size_t column = 0; column < columns.size(); ++column)
    columns[column] = table[pixels.odd[column] | pixels.even[column]];
}

void Palette::fill(std::span<u16> line) const { fill_words(line, colours_[0]); }

void Palette::paint(std::span<u16> line, const u8* numbers, [[maybe_unused]] int depth) const {
#ifdef __x86_64__
  if (suits_avx2(line.size())) {
    static constexpr std::array by_depth{paint_with_avx2<4>, paint_with_avx2<5>,
                                         paint_with_avx2<6>};
    return by_depth[std::max(depth - 4, 0)](line.data(), line.size(), numbers, low_bytes_,
                                            high_bytes_);
  }
#endif
  paint_portably(line, numbers);
}

void Palette::paint_portably(std::span<u16> line, const u8* numbers) const {
  for (std::size_t column = 0; column < line.size(); ++column)
    line[column] = colours_[numbers[column]];
}

}  // namespace tricycle::amiga
