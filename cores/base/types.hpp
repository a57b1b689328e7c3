// Integer names, and the bit and byte arithmetic that every chip needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tricycle {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

using Bytes = std::vector<u8>;
using ByteView = std::span<const u8>;

constexpr u8 low_byte(u64 value) { return static_cast<u8>(value); }
constexpr u8 high_byte(u64 value) { return static_cast<u8>(value >> 8); }
constexpr u16 low_word(u64 value) { return static_cast<u16>(value); }
constexpr u16 word(u8 high, u8 low) { return static_cast<u16>(high << 8 | low); }
constexpr bool bit(u64 value, int number) { return (value >> number & 1) != 0; }
constexpr int flag_if(bool condition, u8 flags) { return condition ? flags : 0; }
constexpr int sign_extend(u8 value) { return static_cast<i8>(value); }

}  // namespace tricycle
