// From Lisa's planes and sprites to the colours of a line.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "cores/amiga/lisa.hpp"

namespace tricycle::amiga {
namespace {

/// Planes 1, 3, 5 and 7, packed together.
constexpr int four_odd_planes(int pixel) {
  return (pixel & 1) | (pixel >> 1 & 2) | (pixel >> 2 & 4) | (pixel >> 3 & 8);
}

/// In HAM, a pixel takes a colour register, or changes the blue, red or green of the last pixel.
struct HamStep {
  u32 kept;
  u32 set;
  u32 taken;
  u32 number;  ///< Of the register.

  [[nodiscard]] u32 after(u32 held, const std::array<u32, 256>& colours) const {
    return (held & kept) | (set | (colours[number] & taken));
  }
};

/// `bits` are those of a component that become `level`.
constexpr HamStep ham_step(int choice, u32 number, u32 bits, u32 level) {
  constexpr std::array shifts{0, 0, 16, 8};
  if (choice == 0) return {0, 0, ~0U, number};
  return {~(bits << shifts[choice]), level << shifts[choice], 0, 0};
}

constexpr auto ham6_steps = [] {
  std::array<HamStep, 64> steps{};
  for (int pixel = 0; pixel < 64; ++pixel)
    steps[pixel] = ham_step(pixel >> 4, pixel & 15, 0xFF, (pixel & 15) * 17);
  return steps;
}();

constexpr auto ham8_steps = [] {
  std::array<HamStep, 256> steps{};
  for (int pixel = 0; pixel < 256; ++pixel)
    steps[pixel] = ham_step(pixel & 3, pixel >> 2, 0xFC, pixel & 0xFC);
  return steps;
}();

/// Calls `action` with the most columns, up to four, that lie between any two such edges.
template <class Action>
void with_grain(int edges, Action action) {
  if (edges % 4 == 0) return action(std::integral_constant<int, 4>());
  if (edges % 2 == 0) return action(std::integral_constant<int, 2>());
  action(std::integral_constant<int, 1>());
}

using FourColours [[gnu::vector_size(16)]] = u32;

/// Of each component of each pair of columns, rounded down.
FourColours means_of_pairs(const u32* columns) {
  FourColours first;
  FourColours second;
  std::memcpy(&first, columns, sizeof first);
  std::memcpy(&second, columns + 4, sizeof second);
  const FourColours left = __builtin_shufflevector(first, second, 0, 2, 4, 6);
  const FourColours right = __builtin_shufflevector(first, second, 1, 3, 5, 7);
  return (left & right) + ((left ^ right) >> 1 & 0x7F7F7F);
}

}  // namespace

void Lisa::decode_playfields() {
  constexpr int all_pairs = 4;
  const std::array priority{bplcon2_ & 7, bplcon2_ >> 3 & 7};
  const std::array offset{0, 1 << (bplcon3_ >> 10 & 7) & ~1};
  const int front = bit(bplcon2_, 6) ? 1 : 0;
  for (int pixel = 0; pixel < 256; ++pixel) {
    int number = pixel;
    int pairs = pixel == 0 ? all_pairs : priority[1];
    if (is_dual_playfield() && pixel != 0) {
      const int playfield = four_odd_planes(pixel >> front) != 0 ? front : 1 - front;
      number = offset[playfield] + four_odd_planes(pixel >> playfield);
      pairs = priority[playfield];
    }
    colour_number_[pixel] = low_byte(number);
    pairs_in_front_[pixel] = low_byte(pairs);
  }
  are_sprites_in_front_ = std::ranges::min(pairs_in_front_) >= all_pairs;
}

void Lisa::draw_in_present_colours(int to) {
  if (to <= drawn_to_) return;
  planes_.shift_to((to + 3) / 4);
  sprites_.shift(drawn_to_, to, sprite_mode());
  const int left = window_column(0);
  const int right = window_column(1);
  while (drawn_to_ < to) {
    if (drawn_to_ == left) in_window_ = true;
    if (drawn_to_ == right) in_window_ = false;
    int end = to;
    for (const int edge : {left, right, first_data_}) {
      if (edge > drawn_to_) end = std::min(end, edge);
    }
    const bool is_border = !in_window_ || drawn_to_ < first_data_;
    draw_run(drawn_to_, end, is_border);
    collisions_.among_playfields(planes_, drawn_to_, end);
    drawn_to_ = end;
  }
}

void Lisa::draw_run(int from, int to, bool is_border) {
  if (is_border) {
    std::fill_n(&line_[from], to - from, blanks_border() ? 0 : colours_[0]);
    held_colour_ = colours_[0];
  } else {
    with_grain(planes_.edges() | from | to,
               [&](auto grain) { draw_playfields<decltype(grain)::value>(from, to); });
    held_colour_ = line_[to - 1];
  }
  from = std::max(from, sprites_.begin());
  to = std::min(to, sprites_.end());
  if (from >= to || (is_border && !has_border_sprites())) return;
  // Where no playfield can hide a sprite, the planes' edges do not matter.
  if (is_border || are_sprites_in_front_) {
    with_grain(sprites_.edges() | from | to,
               [&](auto grain) { draw_sprites<decltype(grain)::value, false>(from, to); });
  } else {
    with_grain(sprites_.edges() | planes_.edges() | from | to,
               [&](auto grain) { draw_sprites<decltype(grain)::value, true>(from, to); });
  }
  collisions_.among_sprites<1>(planes_, sprites_, is_dual_playfield(), from, to);
}

template <int grain, class ColourOf>
void Lisa::paint(int from, int to, ColourOf colour_of) {
#pragma GCC unroll 4
  for (std::ptrdiff_t column = from; column < to; column += grain)
    std::fill_n(&line_[column], grain, colour_of(planes_.pixel(column)));
}

template <int grain>
void Lisa::draw_playfields(int from, int to) {
  const int mask = bplam();
  u32 held = held_colour_;
  switch (colouring()) {
    case Colouring::plain:
      return paint<grain>(from, to,
                          [&](int pixel) { return colours_[colour_number_[pixel] ^ mask]; });
    case Colouring::half_bright:
      return paint<grain>(from, to, [&](int pixel) {
        const int number = pixel ^ mask;
        return number / 32 == 1 ? colours_[number - 32] >> 1 & 0x7F7F7F : colours_[number];
      });
    case Colouring::ham6:
      return paint<grain>(from, to, [&](int pixel) {
        // As on FS-UAE, BPLAM changes a register's number and not a component's level.
        const int number = (pixel ^ mask) & 0x3F;
        return held = ham6_steps[number < 16 ? number : number ^ (mask & 15)].after(held, colours_);
      });
    case Colouring::ham8:
      return paint<grain>(from, to, [&](int pixel) {
        return held = ham8_steps[pixel ^ mask].after(held, colours_);
      });
  }
}

template <int grain, bool may_be_hidden>
void Lisa::draw_sprites(int from, int to) {
  const std::array banks{sprite_bank(false), sprite_bank(true)};
  u16 last = 0;
  int pair = 0;
  u32 colour = 0;
  for (std::ptrdiff_t column = from; column < to; column += grain) {
    const u16 sprites = sprites_.pixel(column);
    if (sprites == 0) continue;
    if (std::exchange(last, sprites) != sprites) {
      const LisaSprites::Front front = sprites_.front(sprites);
      pair = front.pair;
      colour = colours_[banks[front.is_odd ? 1 : 0] + front.colour];
    }
    if (!may_be_hidden || pair < pairs_in_front_[planes_.pixel(column)])
      std::fill_n(&line_[column], grain, colour);
  }
}

// The monitor has a pixel for two columns, and blends them.
void Lisa::show_line(Monitor& monitor, int row) const {
  std::array<u32, picture_width> pixels;
  const u32* const columns = &line_[std::size_t{4} * first_visible_x];
  for (std::size_t x = 0; x < pixels.size(); x += 4) {
    const FourColours means = means_of_pairs(&columns[2 * x]);
    std::memcpy(&pixels[x], &means, sizeof means);
  }
  monitor.put_line<u32>(row, pixels);
}

void Lisa::start_line(Time start) {
  line_start_ = start;
  planes_.start_line();
  sprites_.start_line();
  first_data_ = quarter_limit;
  drawn_to_ = 4 * first_x;
}

Lisa::Makeup Lisa::makeup_of(int column) const {
  Makeup makeup = makeup_at(2 * column);
  if (makeup.colour) makeup.colour_written = Time{colours_written_[*makeup.colour]};
  return makeup;
}

Lisa::Makeup Lisa::makeup_at(int column) const {
  const bool is_border =
      column < std::max(window_column(0), first_data_) || column >= window_column(1);
  const int pixel = is_border ? 0 : planes_.pixel(column);
  if (const u16 sprites = sprites_.pixel(column);
      sprites != 0 && (!is_border || has_border_sprites())) {
    const LisaSprites::Front front = sprites_.front(sprites);
    if (front.pair < pairs_in_front_[pixel])
      return {false, std::countr_zero(sprites) / 2, sprite_bank(front.is_odd) + front.colour};
  }
  const auto if_so = [](bool condition, int colour) {
    return condition ? std::optional(colour) : std::nullopt;
  };
  if (is_border) return {true, {}, if_so(!blanks_border(), 0)};
  const int number = colour_number_[pixel] ^ bplam();
  switch (colouring()) {
    case Colouring::half_bright: return {false, {}, number / 32 == 1 ? number - 32 : number};
    case Colouring::ham6: return {false, {}, if_so((number & 0x30) == 0, number & 15)};
    case Colouring::ham8: return {false, {}, if_so(number % 4 == 0, number >> 2)};
    default: return {false, {}, number};
  }
}

}  // namespace tricycle::amiga
