// Lisa's registers, and what Alice fetches for them. See also lisa_drawing.cpp.
#include "cores/amiga/lisa.hpp"

#include <algorithm>
#include <utility>

namespace tricycle::amiga {
namespace {

// Columns from the slot of a write to the first that shows it. Those of the colours and BPLCON4
// are FS-UAE's, measured with tests/guest/amiga/aga; the others are taken to be Denise's.
namespace lisa_delay {
constexpr int colour = 0;
constexpr int bplcon4 = 4;
constexpr int priority = 16;
constexpr int window = 12;
constexpr int sprite = 12;
/// In places, for the shifters and all that steers them.
constexpr int shifters = 3;
}  // namespace lisa_delay

constexpr u32 low_nibbles = 0x0F0F0F;

/// A write of 16 bits reaches every word of a wide register.
constexpr u64 in_every_word(u16 value) { return value * u64{0x0001'0001'0001'0001}; }

}  // namespace

void Lisa::write(int x, u16 address, u16 value) {
  if (within(address, reg::color00, reg::color31)) {
    draw_columns(4 * x + lisa_delay::colour);
    if (!reads_colours()) set_colour({x, address, value});
  } else if (within(address, reg::spr0pos, reg::spr7datb)) {
    write_sprite(x, address, in_every_word(value));
  } else if (within(address, reg::bpl1dat, reg::bpl8dat)) {
    write_plane(x, (address - reg::bpl1dat) / 2, in_every_word(value));
  } else {
    write_control(x, address, value);
  }
}

// A write of the high nibbles sets the low ones too, so that 12-bit white is white.
void Lisa::set_colour(ColourWrite write) {
  const auto [x, address, value] = write;
  u32& colour = colours_[colour_at(address)];
  const u32 changed = takes_low_nibbles() ? low_nibbles : ~0U;
  colour = (colour & ~changed) | (from_12_bits(value) & changed);
  colours_written_[colour_at(address)] = line_start_.count + x;
}

void Lisa::draw_columns(int to) {
  for (const ColourWrite write : colour_writes_.take()) {
    draw_in_present_colours(4 * write.x + lisa_delay::colour);
    set_colour(write);
  }
  draw_in_present_colours(to);
}

void Lisa::write_control(int x, u16 address, u16 value) {
  const auto set = [&](u16& reg, int delay, u16 playfield_bits = 0) {
    draw_columns(4 * x + delay);
    if (((std::exchange(reg, value) ^ value) & playfield_bits) != 0) decode_playfields();
  };
  switch (address) {
    case reg::bplcon0:
      set(bplcon0_, lisa_delay::colour, 0x0400);
      planes_.mode_from(x + lisa_delay::shifters).planes = low_byte(std::min(aga_planes(value), 8));
      break;
    case reg::bplcon1: planes_.mode_from(x + lisa_delay::shifters).bplcon1 = value; break;
    case reg::bplcon2: set(bplcon2_, lisa_delay::priority, 0x007F); break;
    case reg::bplcon3: set(bplcon3_, lisa_delay::colour, 0x1C00); break;
    case reg::bplcon4: set(bplcon4_, lisa_delay::bplcon4); break;
    case reg::fmode:
      set(fmode_, lisa_delay::sprite);
      sprites_.note_new_mode();
      planes_.mode_from(x + lisa_delay::shifters).fmode = value & 3;
      break;
    case reg::diwstrt:
    case reg::diwstop:
      draw_columns(4 * x + lisa_delay::window);
      diw_[address == reg::diwstrt ? 0 : 1] = low_byte(value);
      diwhigh_ = usual_diwhigh;
      break;
    case reg::diwhigh: set(diwhigh_, lisa_delay::window); break;
    case reg::clxcon:
    case reg::clxcon2:
      draw_to(x);
      address == reg::clxcon ? collisions_.write_clxcon(value) : collisions_.write_clxcon2(value);
      break;
    default: break;
  }
}

void Lisa::set_resolution(int x, u16 bplcon0) {
  planes_.mode_from(x + lisa_delay::shifters).resolution = low_byte(aga_resolution(bplcon0));
}

void Lisa::write_plane(int x, int plane, u64 words) {
  planes_.set_data(plane, words);
  if (plane != 0) return;
  planes_.latch(x + lisa_delay::shifters);
  first_data_ = std::min(first_data_, 4 * (x + lisa_delay::shifters));
}

void Lisa::write_sprite(int x, u16 address, u64 words) {
  draw_columns(4 * x + lisa_delay::sprite);
  sprites_.write(address, words);
}

std::optional<u16> Lisa::peek(u16 address) const {
  if (address == reg::clxdat) return collisions_.clxdat();
  if (address == reg::lisaid) return 0x00F8;
  if (!within(address, reg::color00, reg::color31) || !reads_colours()) return std::nullopt;
  const u32 nibbles = colours_[colour_at(address)] >> (takes_low_nibbles() ? 0 : 4) & low_nibbles;
  return low_word((nibbles >> 8 & 0xF00) | (nibbles >> 4 & 0xF0) | (nibbles & 0xF));
}

u16 Lisa::take_collisions(int x) {
  draw_to(x);
  return collisions_.take();
}

void Lisa::reset(int x) {
  write_control(x, reg::bplcon2, 0);
  write_control(x, reg::bplcon3, usual_bplcon3);
  write_control(x, reg::bplcon4, usual_bplcon4);
  write_control(x, reg::fmode, 0);
}

Lisa::Colouring Lisa::colouring() const {
  const int planes = aga_planes(bplcon0_);
  if (bit(bplcon0_, 11)) return planes > 6 ? Colouring::ham8 : Colouring::ham6;
  const bool kills_half_bright = bit(bplcon2_, 9);
  return planes == 6 && !is_dual_playfield() && !kills_half_bright ? Colouring::half_bright
                                                                   : Colouring::plain;
}

// Unless SPRES chooses, they are in low resolution, or in high over a super-high playfield.
LisaSprites::Mode Lisa::sprite_mode() const {
  const int spres = bplcon3_ >> 6 & 3;
  return {.resolution = spres != 0 ? spres - 1 : aga_resolution(bplcon0_) / 2,
          .words = words_in_fetch(fmode_ >> 2),
          .repeats = bit(fmode_, 15)};
}

int Lisa::window_edge(int side) const {
  const int more = diwhigh_ >> 8 * side;
  return (more >> 5 & 1) << 10 | diw_[side] << 2 | (more >> 3 & 3);
}

// ---- Fetches

void Lisa::fetch_planes(Agnus& alice, const ChipRam& ram, LateSlots late) {
  const SlotTable& slots = alice.slots();
  for (int h = late.first; h < late.end; ++h) {
    const int units = slots.units_followed_by_another(h, late.end);
    if (units != 0 && fetch_rows(late.x_of(h + slots.unit_length() - 1), alice, ram, units))
      h += units * slots.unit_length();
    if (slots[h].is_bitplane())
      write_plane(late.x_of(h), slots[h].number, alice.fetch_wide_plane(h, ram));
  }
}

/// So many fetches of each plane at once, with the first BPL1DAT at `x`, if she is set up for that.
bool Lisa::fetch_rows(int x, Agnus& alice, const ChipRam& ram, int fetches) {
  const FetchSettings& settings = alice.slots().settings();
  const int words = words_in_fetch(alice.fmode());
  x += lisa_delay::shifters;
  if (!planes_.is_set_for(x, settings.planes, words, settings.period) || !alice.fetches_in_order())
    return false;
  const std::optional<PlaneRows> rows = alice.fetch_rows(fetches * words, ram);
  if (!rows) return false;
  planes_.shift_rows(x, *rows, fetches * words);
  first_data_ = std::min(first_data_, 4 * x);
  return true;
}

void Lisa::fetch_sprite(int x, Agnus& alice, const ChipRam& ram, Slot slot) {
  const auto [address, words] = alice.fetch_wide_sprite(slot, ram);
  write_sprite(x, address, words);
}

std::optional<int> Lisa::pixel_in_fetch(int x, int plane, int column) const {
  const int columns = 2 * column - planes_.first_match(x + lisa_delay::shifters, plane % 2);
  if (columns < 0 || columns >= planes_.columns_in_fetch()) return std::nullopt;
  return columns / planes_.columns_in_pixel();
}

void Lisa::fields(StateVisitor& visit) {
  draw_columns(drawn_to_);
  visit("planes", planes_);
  visit("sprites", sprites_);
  collisions_.fields(visit, true);
  visit("bplcon0", bplcon0_);
  visit("bplcon2", bplcon2_);
  visit("bplcon3", bplcon3_);
  visit("bplcon4", bplcon4_);
  visit("fmode", fmode_);
  visit("diw", diw_);
  visit("diwhigh", diwhigh_);
  visit("in_window", in_window_);
  visit("first_data", first_data_, quarter_limit);
  visit("drawn_to", drawn_to_, 4 * x_limit);
  visit("held_colour", held_colour_);
  visit_words(visit, "colours", colours_);
  visit_words(visit, "line", line_);
  visit("line_start", line_start_);
  visit_words(visit, "colours_written", colours_written_);
  decode_playfields();
}

}  // namespace tricycle::amiga
