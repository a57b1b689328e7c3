// The Spectrum's forty keys and its joystick: their names, and how to type with them.
#pragma once

#include <span>

#include "cores/ula/port.hpp"
#include "machines/machine.hpp"

namespace tricycle::spectrum {

/// A key's number is its half-row times 5 plus its bit. The joystick's five switches follow.
constexpr int first_joystick_switch = ula::half_rows * ula::keys_per_half_row;

/// What is printed on and around a key.
struct Key {
  std::string_view name;
  std::string_view keyword;   // in K mode
  std::string_view symbol;    // with SYMBOL SHIFT
  std::string_view extended;  // in E mode
  std::string_view extended_symbol;
};

/// By number.
std::span<const Key> all_keys();

std::optional<KeySet> find_key(std::string_view name);
std::vector<std::string> key_names();

/// How the program that reads the keys expects them.
struct TypingStyle {
  bool has_extended_mode;  ///< Brackets and the like need E mode first, as on Sinclair's ROMs.
  bool expects_keyword;    ///< The cursor is K: a key stands for a whole keyword.
};

/// A line that starts with a keyword spelled out, where one is expected, has all its keywords
/// entered with their own keys. Anything else is typed character by character.
std::vector<KeySet> keystrokes(std::u32string_view line, TypingStyle style);

}  // namespace tricycle::spectrum
