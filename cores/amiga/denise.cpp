#include "cores/amiga/denise.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cores/amiga/registers.hpp"

namespace tricycle::amiga {
namespace {

// Pixels from the slot of a write to the first that shows it. The manual gives the one for data
// (DIWSTRT / 2 - 8.5 = DDFSTRT); the others are vAmiga's, measured with tests/guest/amiga.
constexpr int data_delay = 3;
constexpr int colour_delay = 0;
constexpr int count_delay = 3;
constexpr int scroll_delay = 3;
constexpr int priority_delay = 4;
constexpr int window_delay = 3;
constexpr int sprite_delay = 3;

/// Planes 1, 3 and 5, packed together.
constexpr int odd_planes(int pixel) { return (pixel & 1) | (pixel >> 1 & 2) | (pixel >> 2 & 4); }

/// Of a line that has two for each place.
auto columns_between(auto& line, int from, int to) {
  return std::span(line).subspan(std::size_t{2} * from, std::size_t{2} * (to - from));
}

}  // namespace

void Denise::write(int x, u16 address, u16 value) {
  if (within(address, reg::color00, reg::color31)) {
    draw_to(x + colour_delay);
    palette_.set((address - reg::color00) / 2, value);
  } else if (within(address, reg::spr0pos, reg::spr7datb)) {
    write_sprite(x, address, value);
  } else if (within(address, reg::bpl1dat, reg::bpl6dat)) {
    write_plane(x, (address - reg::bpl1dat) / 2, value);
  } else if (address == reg::bplcon0) {
    write_bplcon0(x, value);
  } else if (address == reg::bplcon1) {
    planes_.set_scroll(x + scroll_delay, value);
  } else if (address == reg::bplcon2) {
    draw_to(x + priority_delay);
    if (std::exchange(bplcon2_, value) != value) decode_modes();
  } else if (address == reg::diwstrt) {
    draw_to(x + window_delay);
    window_left_ = low_byte(value);
  } else if (address == reg::diwstop) {
    draw_to(x + window_delay);
    window_right_ = word(1, low_byte(value));
  } else if (address == reg::clxcon) {
    draw_to(x);
    collisions_.write_clxcon(value);
  }
}

bool Denise::write_later(ColourWrite write) {
  write.x = std::max(write.x + colour_delay, settled_to_);
  return colour_writes_.add(write);
}

void Denise::write_bplcon0(int x, u16 value) {
  draw_to(x + colour_delay);
  ham_ = (value & 0x8C00) == 0x0800;
  planes_.set_count(x + count_delay, value >> 12 & 7);
  if (dual_playfield_ == bit(value, 10)) return;
  draw_to(x + priority_delay);
  dual_playfield_ = bit(value, 10);
  decode_modes();
}

void Denise::set_resolution(int x, u16 bplcon0) {
  planes_.set_resolution(x + data_delay, bit(bplcon0, 15));
}

u16 Denise::take_collisions(int x) {
  draw_to(x);
  return collisions_.take();
}

void Denise::latch_planes(int x) {
  planes_.latch(x + data_delay);
  first_data_x_ = std::min(first_data_x_, x + data_delay);
}

void Denise::fetch_planes(Agnus& agnus, const ChipRam& ram, LateSlots late) {
  const SlotTable& slots = agnus.slots();
  for (int h = late.first; h < late.end; ++h) {
    const int units = slots.units_followed_by_another(h, late.end);
    if (units != 0 && fetch_rows(late.x_of(h + slots.unit_length() - 1), agnus, ram, units))
      h += units * slots.unit_length();
    if (slots[h].is_bitplane())
      write_plane(late.x_of(h), slots[h].number, agnus.fetch_plane(h, ram));
  }
}

inline bool Denise::fetch_rows(int x, Agnus& agnus, const ChipRam& ram, int words) {
  const FetchSettings& settings = agnus.slots().settings();
  if (!planes_.is_set_for(x + data_delay, settings.planes, settings.period == 4)) return false;
  const std::optional<PlaneRows> rows = agnus.fetch_rows(words, ram);
  if (!rows) return false;
  planes_.shift_rows(x + data_delay, *rows, words);
  first_data_x_ = std::min(first_data_x_, x + data_delay);
  return true;
}

void Denise::fetch_sprite(int x, Agnus& agnus, const ChipRam& ram, Slot slot) {
  const auto [address, value] = agnus.fetch_sprite(slot, ram);
  write_sprite(x, address, value);
}

// Of all that a sprite has, only its attachment still matters once it has been laid out.
inline void Denise::write_sprite(int x, u16 address, u16 value) {
  is_sprite_data(address) ? settle_to(x + sprite_delay) : draw_to(x + sprite_delay);
  sprites_.write(address, value);
}

// A priority above 4 is not in the manual. It blanks a dual playfield; in a single one, plane 5
// then hides the planes below it.
void Denise::decode_modes() {
  constexpr int all_pairs = 4;
  const std::array priority{bplcon2_ & 7, bplcon2_ >> 3 & 7};
  for (int pixel = 0; pixel < 64; ++pixel) {
    int number = 0;
    int pairs = all_pairs;
    if (dual_playfield_) {
      const int front = bit(bplcon2_, 6) ? 1 : 0;
      for (const int playfield : {1 - front, front}) {
        const int value = odd_planes(pixel >> playfield);
        if (value == 0) continue;
        number = priority[playfield] > all_pairs ? 0 : 8 * playfield + value;
        pairs = priority[playfield];
      }
    } else if (pixel != 0) {
      number = priority[1] > all_pairs && bit(pixel, 4) ? pixel & 0x30 : pixel;
      pairs = priority[1];
    }
    colour_number_[pixel] = low_byte(number);
    pairs_in_front_[pixel] = low_byte(pairs);
  }
  are_numbers_pixels_ = !dual_playfield_ && priority[1] <= all_pairs;
  are_sprites_in_front_ = std::ranges::min(pairs_in_front_) >= all_pairs;
}

void Denise::draw_to(int x) {
  settle_to(x);
  std::span<const ColourWrite> writes = colour_writes_.take();
  if (drawn_to_ < settled_to_) planes_.shift_to(settled_to_);
  const int left = x_of_count(window_left_);
  const int right = x_of_count(window_right_);
  while (drawn_to_ < settled_to_) {
    if (drawn_to_ == left) in_window_ = true;
    if (drawn_to_ == right) in_window_ = false;
    int end = settled_to_;
    for (const int edge : {left, right, first_data_x_}) {
      if (edge > drawn_to_) end = std::min(end, edge);
    }
    draw_run(end, writes);
  }
  set_colours(x_limit, writes);
}

inline void Denise::set_colours(int x, std::span<const ColourWrite>& writes) {
  for (; !writes.empty() && writes.front().x <= x; writes = writes.subspan(1))
    palette_.set((writes.front().address - reg::color00) / 2, writes.front().value);
}

inline void Denise::draw_run(int end, std::span<const ColourWrite>& writes) {
  const bool is_border = !in_window_ || drawn_to_ < first_data_x_;
  const int depth = is_border ? 0 : find_colour_numbers(drawn_to_, end);
  collisions_.among_playfields(planes_, 2 * drawn_to_, 2 * end);
  while (drawn_to_ < end) {
    set_colours(drawn_to_, writes);
    const int to = writes.empty() ? end : std::min(end, writes.front().x);
    const int from = std::exchange(drawn_to_, to);
    if (is_border) {
      held_colour_ = palette_[0];
      palette_.fill(columns_between(line_, from, to));
    } else if (ham_) {
      paint_ham(from, to);
    } else {
      palette_.paint(columns_between(line_, from, to), &numbers_[std::size_t{2} * from], depth);
      held_colour_ = palette_[colour_number_[planes_.pixel(2 * to - 1)]];
    }
  }
}

// In HAM, only the sprites have numbers.
inline int Denise::find_colour_numbers(int from, int to) {
  const auto pixels_from = [&](int x) {
    return Pixels{planes_.columns(0) + std::size_t{2} * x, planes_.columns(1) + std::size_t{2} * x,
                  planes_.depth()};
  };
  if (ham_) {
    std::ranges::fill(columns_between(numbers_, from, to), 0);
  } else if (are_numbers_pixels_) {
    combine(columns_between(numbers_, from, to), pixels_from(from));
  } else {
    translate(columns_between(numbers_, from, to), pixels_from(from), colour_number_);
  }
  from = std::max(from, sprites_.begin());
  to = std::min(to, sprites_.end());
  if (from >= to) return planes_.depth();

  if (!are_sprites_in_front_)
    translate(columns_between(pairs_shown_, from, to), pixels_from(from), pairs_in_front_);
  sprites_.overlay(from, to, are_sprites_in_front_ ? nullptr : pairs_shown_.data(),
                   numbers_.data());
  if (collisions_.could_find_more(sprites_.places_of_pairs()))
    collisions_.among_sprites<2>(planes_, sprites_, dual_playfield_, from, to);
  return std::max(planes_.depth(), 5);
}

// Planes 5 and 6 choose: take a colour register, or change the blue, red or green of the last
// pixel.
void Denise::paint_ham(int from, int to) {
  constexpr std::array<int, 4> kept{0, ~0x00F, ~0xF00, ~0x0F0};
  constexpr std::array<int, 4> component{0, 0x001, 0x100, 0x010};
  constexpr std::array<int, 4> from_register{-1, 0, 0, 0};
  int colour = held_colour_;
  for (int column = 2 * from; column < 2 * to; ++column) {
    const int pixel = planes_.pixel(column);
    const int choice = pixel >> 4;
    colour = (colour & kept[choice]) | (pixel & 15) * component[choice] |
             (palette_[pixel] & from_register[choice]);
    line_[column] = low_word(colour);
  }
  held_colour_ = low_word(colour);
  for (int column = 2 * std::max(from, sprites_.begin()); column < 2 * std::min(to, sprites_.end());
       ++column) {
    if (numbers_[column] != 0) line_[column] = palette_[numbers_[column]];
  }
}

std::vector<u32> Denise::colours() const {
  std::vector<u32> all(Palette::register_count);
  for (int number = 0; u32 & colour : all) colour = from_12_bits(palette_[number++]);
  return all;
}

Denise::Makeup Denise::makeup_of(int column) const {
  const int x = column / 2;
  if (x < std::max(x_of_count(window_left_), first_data_x_) || x >= x_of_count(window_right_))
    return {true, {}, 0};
  const int pixel = planes_.pixel(column);
  if (const u16 sprites = sprites_.pixel(x); sprites != 0) {
    const SpriteShifters::Front front = sprites_.front(sprites);
    if (front.pair < pairs_in_front_[pixel])
      return {false, std::countr_zero(sprites) / 2, front.colour};
  }
  if (ham_ && pixel >= 16) return {false, {}, {}};
  return {false, {}, colour_number_[pixel] % 32};
}

std::optional<int> Denise::pixel_in_fetch(int x, int plane, int column) const {
  const int columns = column - 2 * planes_.first_match(x + data_delay, plane % 2);
  const int pixel = planes_.is_hires() ? columns : columns / 2;
  return columns >= 0 && pixel < 16 ? std::optional(pixel) : std::nullopt;
}

void Denise::start_line(Time /*start*/) {
  planes_.start_line();
  sprites_.start_line();
  first_data_x_ = x_limit;
  drawn_to_ = settled_to_ = first_x;
}

void Denise::fields(StateVisitor& visit) {
  draw_to(settled_to_);
  visit("planes", planes_);
  visit("sprites", sprites_);
  visit("ham", ham_);
  visit("dual_playfield", dual_playfield_);
  visit("bplcon2", bplcon2_);
  collisions_.fields(visit, false);
  visit("window_left", window_left_);
  visit("window_right", window_right_);
  visit("in_window", in_window_);
  visit("first_data_x", first_data_x_, x_limit);
  visit("drawn_to", drawn_to_, x_limit);
  settled_to_ = drawn_to_;
  visit("held_colour", held_colour_);
  for (int number = 0; number < Palette::register_count; ++number) {
    u16 colour = palette_[number];
    visit("color" + std::to_string(number), colour);
    palette_.set(number, colour);
  }
  visit_words(visit, "line", line_);
  decode_modes();
}

}  // namespace tricycle::amiga
