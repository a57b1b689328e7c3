// The blitter, slot by slot. After two slots to start, each word takes:
//
//   A or idle | B, if used | C, if used | D, if used or if C is not | idle, to fill with D but no C
//
// D writes the word before, so the first D is idle, and the blit ends with an idle slot and the
// last D. A pixel of a line takes: idle | B, if used | C | idle | a dummy, if B is used | D.
// An idle slot must be free of other DMA, but the CPU may have it.
#pragma once

#include <algorithm>
#include <array>

#include "cores/amiga/chip_ram.hpp"
#include "cores/amiga/registers.hpp"
#include "cores/base/state_visitor.hpp"

namespace tricycle::amiga {

class Blitter {
 public:
  struct Outcome {
    bool used_bus = false;
    bool finished = false;
  };

  /// True until the last word is written, which is a little after BBUSY falls.
  [[nodiscard]] bool is_running() const { return stage_ != Stage::idle; }
  [[nodiscard]] bool is_busy() const { return busy_; }
  [[nodiscard]] bool holds_copper() const { return is_running() && stage_ != Stage::last_d; }
  [[nodiscard]] bool needs_free_slot() const { return stage_ != Stage::drain; }
  [[nodiscard]] bool is_finishing() const {
    return stage_ == Stage::drain || stage_ == Stage::last_d;
  }
  /// It will not be finishing in this many slots.
  [[nodiscard]] int fewest_slots_left() const {
    // No word takes fewer than two slots, and no pixel does.
    if (is_in_area()) return 2 * words_to_come();
    return !is_running() || is_finishing() ? 0 : 2 * std::max(rows_left_ - 1, 0);
  }
  /// Whether the next step may be a write, and where that would go.
  [[nodiscard]] bool may_write() const {
    return stage_ == Stage::word_d || stage_ == Stage::last_d || stage_ == Stage::line_d;
  }
  [[nodiscard]] u32 destination() const { return pointers_[d]; }
  [[nodiscard]] bool is_zero() const { return zero_; }

  void write(u16 address, u16 value);
  /// For a slot that no other DMA has. It is in blitter_area.hpp.
  template <Logging logging>
  Outcome step(const ChipRam& ram);

  // ---- Whole words, for a stretch of slots in which nothing else can tell

  [[nodiscard]] bool is_at_start_of_word() const { return stage_ == Stage::word_a; }
  [[nodiscard]] int slots_in_word() const;
  /// Whether the words to come have no idle slot.
  [[nodiscard]] bool keeps_the_bus() const;
  /// Not counting the present one.
  [[nodiscard]] int words_to_come() const {
    return rows_left_ == 0 ? 0 : (rows_left_ - 1) * width_ + std::max(width_ - column_ - 1, 0);
  }
  /// Those, if it is in an area and they have no idle slot; otherwise 0.
  [[nodiscard]] int words_on_the_bus() const {
    return is_in_area() && keeps_the_bus() ? words_to_come() : 0;
  }
  /// So many words write no further than this from `destination()`.
  [[nodiscard]] u32 reach_of(int words) const;
  /// The same as their steps.
  void run_words(const ChipRam& ram, int words);

  void fields(StateVisitor& visit);

 private:
  /// In the order of their registers.
  enum Channel : u8 { c, b, a, d };

  enum class Stage : u8 {
    idle,
    start,
    load_counters,
    word_a,
    word_b,
    word_c,
    word_d,
    word_fill,
    drain,
    last_d,
    line_a,
    line_b,
    line_c,
    line_hold,
    line_extra,
    line_d
  };

  [[nodiscard]] bool uses(Channel channel) const {
    constexpr std::array<u16, 4> use_bits{0x200, 0x400, 0x800, 0x100};
    return (con0_ & use_bits[channel]) != 0;
  }
  [[nodiscard]] bool is_in_area() const {
    return stage_ >= Stage::word_a && stage_ <= Stage::word_fill;
  }
  [[nodiscard]] bool is_line() const { return bit(con1_, 0); }
  [[nodiscard]] bool is_descending() const { return bit(con1_, 1); }
  [[nodiscard]] bool fills() const { return (con1_ & 0x18) != 0; }
  [[nodiscard]] bool idles_to_fill() const { return fills() && uses(d) && !uses(c); }
  [[nodiscard]] bool at_row_end() const { return column_ + 1 >= width_; }

  void start(int width, int height);
  Outcome start_or_finish(const ChipRam& ram);
  void set_con0(u16 value);
  void find_strides();

  // Areas: blitter_area.hpp
  [[nodiscard]] u16 minterms(u16 from_a, u16 from_b, u16 from_c) const;
  template <Logging logging>
  Outcome step_area(const ChipRam& ram);
  void advance(Channel channel, bool ends_row);
  template <Logging logging = Logging::on>
  void read(Channel channel, const ChipRam& ram);
  template <Logging logging = Logging::on>
  bool write_result(const ChipRam& ram);
  void shift_b();
  [[nodiscard]] u16 shifted(u16 previous, u16 next, int shift) const;
  u16 filled(u16 outline);
  void end_word();

  // Lines: blitter_line.cpp
  Outcome step_line(const ChipRam& ram);
  Outcome end_pixel(const ChipRam& ram);
  void move_across(bool left);
  void move_down(bool up);

  u16 con0_ = 0;
  u16 con1_ = 0;
  u16 first_mask_ = 0;
  u16 last_mask_ = 0;
  std::array<u32, 4> pointers_{};
  std::array<u16, 4> modulos_{};
  std::array<u16, 3> data_{};
  u16 old_a_ = 0;
  u16 old_b_ = 0;
  u16 held_b_ = 0;
  u16 result_ = 0;
  u16 big_height_ = 0;  ///< BLTSIZV.
  u16 width_ = 1;
  u16 column_ = 0;
  u16 rows_left_ = 0;
  Stage stage_ = Stage::idle;
  bool busy_ = false;
  bool zero_ = false;
  bool has_result_ = false;
  bool result_ends_row_ = false;
  bool fill_carry_ = false;
  bool row_has_dot_ = false;

  // Derived.
  /// What each pointer moves by in an area: inside a row, and at its end.
  std::array<std::array<i32, 4>, 2> strides_{{{2, 2, 2, 2}, {2, 2, 2, 2}}};
  /// BLTCON0's minterms without C and with it, each as a word of ones or of zeros.
  std::array<u64, 2> terms_{};
};

}  // namespace tricycle::amiga
