#include "cores/amiga/blitter.hpp"

#include <algorithm>
#include <cstdlib>

#include "cores/amiga/blitter_area.hpp"

namespace tricycle::amiga {

void Blitter::write(u16 address, u16 value) {
  // A size of 0 stands for the largest.
  const auto size = [](int field, int largest) { return (field + largest - 1) % largest + 1; };
  switch (address) {
    case reg::bltcon0: set_con0(value); break;
    case reg::bltcon0l: set_con0(word(high_byte(con0_), low_byte(value))); break;
    case reg::bltcon1:
      con1_ = value;
      find_strides();
      break;
    case reg::bltafwm: first_mask_ = value; break;
    case reg::bltalwm: last_mask_ = value; break;
    case reg::bltsize: start(size(value, 64), size(value >> 6, 1024)); break;
    case reg::bltsizv: big_height_ = value; break;
    case reg::bltsizh: start(size(value, 2048), size(big_height_, 32768)); break;
    default:
      if (within(address, reg::bltcpth, reg::bltdptl)) {
        write_half(pointers_[(address - reg::bltcpth) / 4], address, value);
      } else if (within(address, reg::bltcmod, reg::bltdmod)) {
        modulos_[(address - reg::bltcmod) / 2] = value;
        find_strides();
      } else if (within(address, reg::bltcdat, reg::bltadat)) {
        data_[(address - reg::bltcdat) / 2] = value;
        if (address == reg::bltbdat) shift_b();
      }
  }
}

void Blitter::start(int width, int height) {
  width_ = low_word(width);
  rows_left_ = low_word(height);
  column_ = 0;
  stage_ = Stage::start;
  busy_ = true;
}

Blitter::Outcome Blitter::start_or_finish(const ChipRam& ram) {
  switch (stage_) {
    case Stage::start: stage_ = Stage::load_counters; return {};
    case Stage::load_counters:
      old_a_ = old_b_ = 0;
      has_result_ = row_has_dot_ = false;
      zero_ = true;
      stage_ = is_line() ? Stage::line_a : Stage::word_a;
      return {};
    case Stage::drain: stage_ = Stage::last_d; return {.finished = true};
    case Stage::last_d: stage_ = Stage::idle; return {.used_bus = write_result(ram)};
    default: return {};
  }
}

int Blitter::slots_in_word() const {
  return 1 + flag_if(uses(b), 1) + flag_if(uses(c), 1) + flag_if(uses(d) || !uses(c), 1) +
         flag_if(idles_to_fill(), 1);
}

bool Blitter::keeps_the_bus() const {
  return uses(a) && (uses(d) ? has_result_ && !idles_to_fill() : uses(c));
}

u32 Blitter::reach_of(int words) const {
  const int row_ends = words / std::max<int>(width_, 1) + 2;
  return 2 * words + row_ends * std::abs(modulo(modulos_[d]));
}

// Copies, which a write to memory cannot touch, can stay in the host's registers.
[[gnu::flatten]] void Blitter::run_words(const ChipRam& ram, int words) {
  Blitter copy = *this;
  const ChipRam memory = ram;
  for (; words > 0; --words) {
    if (copy.uses(a)) copy.read<Logging::off>(a, memory);
    if (copy.uses(b)) {
      copy.read<Logging::off>(b, memory);
      copy.shift_b();
    }
    if (copy.uses(c)) copy.read<Logging::off>(c, memory);
    copy.write_result<Logging::off>(memory);
    copy.end_word();
  }
  *this = copy;
}

void Blitter::set_con0(u16 value) {
  con0_ = value;
  const auto term = [&](int number) { return u64{bit(value, number) ? 0xFFFFU : 0}; };
  for (int with_c = 0; with_c < 2; ++with_c) {
    terms_[with_c] =
        term(with_c) | term(with_c + 2) << 16 | term(with_c + 4) << 32 | term(with_c + 6) << 48;
  }
}

void Blitter::find_strides() {
  const int direction = is_descending() ? -1 : 1;
  for (int channel = 0; channel < 4; ++channel) {
    strides_[0][channel] = 2 * direction;
    strides_[1][channel] = (2 + modulo(modulos_[channel])) * direction;
  }
}

void Blitter::fields(StateVisitor& visit) {
  visit("bltcon0", con0_);
  set_con0(con0_);
  visit("bltcon1", con1_);
  visit("bltafwm", first_mask_);
  visit("bltalwm", last_mask_);
  visit("bltpt", pointers_);
  visit("bltmod", modulos_);
  find_strides();
  visit("bltdat", data_);
  visit("old_a", old_a_);
  visit("old_b", old_b_);
  visit("held_b", held_b_);
  visit("result", result_);
  visit("bltsizv", big_height_);
  visit("width", width_, 2048);
  visit("column", column_);
  visit("rows_left", rows_left_);
  visit("stage", stage_, Stage::line_d);
  visit("busy", busy_);
  visit("zero", zero_);
  visit("has_result", has_result_);
  visit("result_ends_row", result_ends_row_);
  visit("fill_carry", fill_carry_);
  visit("row_has_dot", row_has_dot_);
}

}  // namespace tricycle::amiga
