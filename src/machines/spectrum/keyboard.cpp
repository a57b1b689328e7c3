#include "machines/spectrum/keyboard.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "media/spectrum/basic.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tricycle::spectrum {
namespace {

// clang-format off
constexpr auto key_table = std::to_array<Key>({
    {"CAPS-SHIFT", "", "", "", ""},
    {"Z", "COPY",      ":",    "LN",      "BEEP"},
    {"X", "CLEAR",     "£",    "EXP",     "INK"},
    {"C", "CONTINUE",  "?",    "LPRINT",  "PAPER"},
    {"V", "CLS",       "/",    "LLIST",   "FLASH"},
    {"A", "NEW",       "STOP", "READ",    "~"},
    {"S", "SAVE",      "NOT",  "RESTORE", "|"},
    {"D", "DIM",       "STEP", "DATA",    "\\"},
    {"F", "FOR",       "TO",   "SGN",     "{"},
    {"G", "GO TO",     "THEN", "ABS",     "}"},
    {"Q", "PLOT",      "<=",   "SIN",     "ASN"},
    {"W", "DRAW",      "<>",   "COS",     "ACS"},
    {"E", "REM",       ">=",   "TAN",     "ATN"},
    {"R", "RUN",       "<",    "INT",     "VERIFY"},
    {"T", "RANDOMIZE", ">",    "RND",     "MERGE"},
    {"1", "",          "!",    "",        "DEF FN"},
    {"2", "",          "@",    "",        "FN"},
    {"3", "",          "#",    "",        "LINE"},
    {"4", "",          "$",    "",        "OPEN #"},
    {"5", "",          "%",    "",        "CLOSE #"},
    {"0", "",          "_",    "",        "FORMAT"},
    {"9", "",          ")",    "",        "CAT"},
    {"8", "",          "(",    "",        "POINT"},
    {"7", "",          "'",    "",        "ERASE"},
    {"6", "",          "&",    "",        "MOVE"},
    {"P", "PRINT",     "\"",   "TAB",     "©"},
    {"O", "POKE",      ";",    "PEEK",    "OUT"},
    {"I", "INPUT",     "AT",   "CODE",    "IN"},
    {"U", "IF",        "OR",   "CHR$",    "]"},
    {"Y", "RETURN",    "AND",  "STR$",    "["},
    {"ENTER", "", "", "", ""},
    {"L", "LET",       "=",    "USR",     "ATTR"},
    {"K", "LIST",      "+",    "LEN",     "SCREEN$"},
    {"J", "LOAD",      "-",    "VAL",     "VAL$"},
    {"H", "GO SUB",    "^",    "SQR",     "CIRCLE"},
    {"SPACE", "", "", "", ""},
    {"SYMBOL-SHIFT", "", "", "", ""},
    {"M", "PAUSE",     ".",    "PI",      "INVERSE"},
    {"N", "NEXT",      ",",    "INKEY$",  "OVER"},
    {"B", "BORDER",    "*",    "BIN",     "BRIGHT"},
});
// clang-format on
static_assert(key_table.size() == first_joystick_switch);

constexpr std::array joystick{"JOY-RIGHT", "JOY-LEFT", "JOY-DOWN", "JOY-UP", "JOY-FIRE"};

constexpr auto aliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"CAPS", "CAPS-SHIFT"},
    {"SHIFT", "CAPS-SHIFT"},
    {"SYMBOL", "SYMBOL-SHIFT"},
    {"SYM", "SYMBOL-SHIFT"},
    {"CONTROL", "SYMBOL-SHIFT"},
    {"RETURN", "ENTER"},
    {"EDIT", "CAPS-SHIFT+1"},
    {"CAPS-LOCK", "CAPS-SHIFT+2"},
    {"LEFT", "CAPS-SHIFT+5"},
    {"DOWN", "CAPS-SHIFT+6"},
    {"UP", "CAPS-SHIFT+7"},
    {"RIGHT", "CAPS-SHIFT+8"},
    {"GRAPHICS", "CAPS-SHIFT+9"},
    {"DELETE", "CAPS-SHIFT+0"},
    {"BACKSPACE", "CAPS-SHIFT+0"},
    {"BREAK", "CAPS-SHIFT+SPACE"},
    {"EXTEND", "CAPS-SHIFT+SYMBOL-SHIFT"},
});

/// For names that are in `key_table`, joined by '+'.
KeySet chord(std::string_view names) {
  KeySet set;
  for (const std::string& name : split(names, '+')) {
    set.set(std::find_if(key_table.begin(), key_table.end(),
                         [&](const Key& key) { return key.name == name; }) -
            key_table.begin());
  }
  return set;
}

using Strokes = std::vector<KeySet>;

/// The presses for a legend other than a key's own name; none if no key has it.
Strokes strokes_for_legend(std::string_view legend, bool has_extended_mode) {
  const KeySet extend = chord("CAPS-SHIFT+SYMBOL-SHIFT");
  for (const Key& key : key_table) {
    const auto alone = [&] { return chord(key.name); };
    const auto shifted = [&] { return alone() | chord("SYMBOL-SHIFT"); };
    if (legend == key.keyword) return {alone()};
    if (legend == key.symbol) return {shifted()};
    if (legend == key.extended) return {extend, alone()};
    if (legend != key.extended_symbol) continue;
    if (has_extended_mode) return {extend, shifted()};
    return {legend == "©" ? chord("SYMBOL-SHIFT+I") : shifted()};  // as OpenSE's manual has it
  }
  return {};
}

bool is_letter(char32_t code) { return code < 0x80 && std::isalpha(static_cast<int>(code)) != 0; }
bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

Strokes strokes_for_character(char32_t code, bool has_extended_mode) {
  const std::string text = to_utf8({&code, 1});
  if (code == '\n' || code == '\r') return {chord("ENTER")};
  if (code == ' ') return {chord("SPACE")};
  if (code == '\b') return {chord("CAPS-SHIFT+0")};
  if (code >= 'A' && code <= 'Z') return {chord("CAPS-SHIFT+" + text)};
  if (is_letter(code) || is_digit(code)) return {chord(upper_case(text))};
  Strokes strokes = strokes_for_legend(code == U'↑' ? "^" : text, has_extended_mode);
  if (strokes.empty()) {
    throw bad_input("the Spectrum has no key for the character U+{:04X}", u32{code});
  }
  return strokes;
}

struct Spelled {
  std::string_view keyword;
  std::size_t length = 0;
};

Spelled keyword_at(std::u32string_view text, bool starts_statement) {
  Spelled longest;
  for (const Key& key : key_table) {
    for (const std::string_view legend :
         {starts_statement ? key.keyword : "", key.symbol, key.extended, key.extended_symbol}) {
      const std::size_t length =
          legend.size() < 2 ? 0 : media::spectrum::spelled_length(text, legend, false);
      if (length > longest.length) longest = {legend, length};
    }
  }
  return longest;
}

/// Types a line of BASIC as its author would have, keywords and all.
Strokes keyword_strokes(std::u32string_view line) {
  Strokes all;
  const auto add = [&](const Strokes& more) { all.insert(all.end(), more.begin(), more.end()); };
  bool starts_statement = true;
  bool in_quotes = false;
  bool in_remark = false;
  bool in_name = false;
  while (!line.empty()) {
    const bool verbatim = in_quotes || in_remark;
    const bool continues_name = in_name && is_letter(line[0]);
    const Spelled spelled =
        verbatim || continues_name ? Spelled{} : keyword_at(line, starts_statement);
    if (spelled.length > 0) {
      add(strokes_for_legend(spelled.keyword, true));
      line.remove_prefix(spelled.length);
      if (line.starts_with(' ')) line.remove_prefix(1);  // The ROM puts in its own spaces.
      starts_statement = spelled.keyword == "THEN";
      in_remark = spelled.keyword == "REM";
      in_name = false;
      continue;
    }
    const char32_t code = line[0];
    line.remove_prefix(1);
    in_name = is_letter(code);
    if (code == ' ' && !verbatim) continue;
    add(strokes_for_character(code, true));
    in_quotes = in_quotes != (code == '"');
    starts_statement = code == ':' || (starts_statement && is_digit(code));
  }
  return all;
}

}  // namespace

std::span<const Key> all_keys() { return key_table; }

std::optional<KeySet> find_key(std::string_view name) {
  for (const Key& key : key_table) {
    if (key.name == name) return chord(name);
  }
  for (const auto& [alias, names] : aliases) {
    if (alias == name) return chord(names);
  }
  for (std::size_t i = 0; i < joystick.size(); ++i) {
    if (joystick[i] == name) return KeySet().set(first_joystick_switch + i);
  }
  return std::nullopt;
}

std::vector<std::string> key_names() {
  std::vector<std::string> names;
  names.reserve(key_table.size() + joystick.size());
  for (const Key& key : key_table) names.emplace_back(key.name);
  names.insert(names.end(), joystick.begin(), joystick.end());
  return names;
}

std::vector<KeySet> keystrokes(std::u32string_view line, TypingStyle style) {
  const std::size_t statement = std::min(line.find_first_not_of(U"0123456789 "), line.size());
  if (style.expects_keyword && keyword_at(line.substr(statement), true).length > 0) {
    return keyword_strokes(line);
  }
  Strokes all;
  for (const char32_t code : line) {
    for (const KeySet& stroke : strokes_for_character(code, style.has_extended_mode)) {
      all.push_back(stroke);
    }
  }
  return all;
}

}  // namespace tricycle::spectrum
