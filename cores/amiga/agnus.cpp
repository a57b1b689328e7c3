#include "cores/amiga/agnus.hpp"

namespace tricycle::amiga {
namespace {

/// `mode` is two bits of FMODE: for a 32-bit bus, and for a second read in the same slot. Each
/// forces a bit of the address high and adds nothing, so a pointer out of line repeats words.
u64 fetch_wide(u32& pointer, int mode, const ChipRam& ram, const char* reader) {
  const int words = words_in_fetch(mode);
  u64 data = 0;
  const u8* const row = ram.row(pointer, 4);
  if (row != nullptr && ram.log == nullptr && (pointer & (2 * words - 1)) == 0) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) data |= u64{row[i]} << (56 - 8 * i);
    data &= ~u64{0} << (64 - 16 * words);
  } else {
    for (int i = 0; i < words; ++i) data |= u64{ram.read(pointer | 2 * i, reader)} << (48 - 16 * i);
  }
  pointer += 2 * words;
  return data;
}

}  // namespace

Agnus::Agnus(Part part, bool ntsc)
    : beam{.ntsc = ntsc},
      ecs_(part != Part::ocs),
      is_alice_(part == Part::alice),
      ntsc_part_(ntsc),
      longest_row_(is_alice_ ? longest_line + 16 : longest_line / 2) {}

u16 Agnus::vposr() const {
  const auto of = [&](const Beam& seen) {
    const u8 id = low_byte(flag_if(seen.long_frame, 0x80) | flag_if(ecs_, 0x20) |
                           flag_if(ntsc_part_, 0x10) | flag_if(is_alice_, 0x03));
    return word(id, low_byte(flag_if(ecs_ && seen.long_line, 0x80) | seen.v >> 8));
  };
  return beam.is_read_in_same_line() ? of(beam) : of(beam.as_read());
}

u16 Agnus::vhposr() const {
  if (beam.is_read_in_same_line()) return word(low_byte(beam.v), low_byte(beam.h + Beam::lead));
  const Beam seen = beam.as_read();
  return word(low_byte(seen.v), low_byte(seen.h));
}

void Agnus::write(u16 address, u16 value) {
  if (within(address, reg::bpl1pth, reg::bpl8ptl)) {
    const int plane = (address - reg::bpl1pth) / 4;
    if (!has_just_fetched(plane)) write_half(plane_pointers_[plane], address, value);
  } else if (within(address, reg::spr0pth, reg::spr7ptl)) {
    const int number = (address - reg::spr0pth) / 4;
    if (!has_just_fetched(channel_of_sprite(number)))
      write_half(sprites_[number].pointer, address, value);
  } else if (within(address, reg::spr0pos, reg::spr7datb)) {
    position_sprite(address, value);
  } else if (within(address, reg::aud0lch, reg::aud3dat)) {
    write_half(audio_locations_[(address - reg::aud0lch) / reg::audio_stride], address, value);
  } else if (within(address, reg::dskpth, reg::dskptl)) {
    write_half(disk_pointer, address, value);
  } else if (within(address, reg::bpl1mod, reg::bpl2mod)) {
    plane_modulos_[(address - reg::bpl1mod) / 2] = value;
  } else {
    write_display(address, value);
    compare_window();
    slots_.change(beam.h, fetch_settings());
  }
}

// A fetch puts its pointer back a slot later, over anything that has been written to it meanwhile.
bool Agnus::has_just_fetched(int channel) const {
  return beam.h == last_fetch_.h + 1 && channel == last_fetch_.channel;
}

void Agnus::write_display(u16 address, u16 value) {
  const u16 fetch_mask = ecs_ ? 0xFE : 0xFC;
  switch (address) {
    case reg::dmacon:
      dmacon_ = set_or_cleared(dmacon_, value) & 0x07FF;
      enable_channels();
      break;
    case reg::bplcon0:
      bplcon0_ = value;
      beam.interlaced = bit(value, 2);
      decode_fetch_mode();
      break;
    case reg::fmode:
      fmode_ = is_alice_ ? value : 0;
      decode_fetch_mode();
      break;
    case signal::bitplane_dma: planes_enabled_ = value != 0; break;
    case reg::ddfstrt: ddfstrt_ = value & fetch_mask; break;
    case reg::ddfstop: ddfstop_ = value & fetch_mask; break;
    case reg::diwstrt: window_top_ = high_byte(value); break;
    case reg::diwstop: window_bottom_ = word(bit(value, 15) ? 0 : 1, high_byte(value)); break;
    case reg::diwhigh:
      if (!ecs_) break;
      window_top_ = word(value & 7, low_byte(window_top_));
      window_bottom_ = word(high_byte(value) & 7, low_byte(window_bottom_));
      break;
    case reg::vposw: beam.long_frame = bit(value, 15); break;
    case reg::beamcon0: beam.ntsc = ecs_ ? !bit(value, 5) : ntsc_part_; break;
    default: break;
  }
}

// The Copper takes its turns from the beam counter.
void Agnus::enable_channels() {
  enabled_ = (dmacon_ & dma::master) != 0 ? dmacon_ : 0;
  if (beam.stopped) enabled_ &= ~dma::copper;
}

void Agnus::position_sprite(u16 address, u16 value) {
  const int number = (address - reg::spr0pos) / reg::sprite_stride;
  Sprite& sprite = sprites_[number];
  if (bit(address, 1)) {
    sprite.start = word(value >> 2 & 1, low_byte(sprite.start));
    sprite.stop = word(value >> 1 & 1, high_byte(value));
  } else {
    sprite.start = word(high_byte(sprite.start), high_byte(value));
    sprite.may_double = bit(value, 7);
  }
  if (beam.v >= beam.first_line()) sprite.compare(beam.v);
  note_sprite_claims(number);
}

void Agnus::note_sprite_claims(int number) {
  const u64 both_slots = u64{0b101} << (first_sprite_slot + 4 * number);
  const Sprite& sprite = sprites_[number];
  const bool repeats = bit(fmode_, 15) && sprite.may_double && bit(beam.v ^ sprite.start, 0);
  const bool wants = (sprite.active && !repeats) || beam.v == sprite.stop;
  sprite_claims_ = (sprite_claims_ & ~both_slots) | (wants ? both_slots : 0);
}

void Agnus::Sprite::compare(int line) {
  if (line == start) active = true;
  if (line == stop) active = false;
}

void Agnus::compare_window() {
  if (beam.v == window_top_) in_window_ = true;
  if (beam.v == window_bottom_ || beam.v == beam.last_line()) in_window_ = false;
}

// Counts that the manuals do not allow: seven fetches four on Agnus, and more than a period has
// room for fetches none.
void Agnus::decode_fetch_mode() {
  const int resolution = is_alice_ ? aga_resolution(bplcon0_) : bplcon0_ >> 15;
  period_ = low_byte(8 * words_in_fetch(fmode_) >> resolution);
  planes_ = is_alice_ ? aga_planes(bplcon0_) : bplcon0_ >> 12 & 7;
  if (planes_ > std::min<int>(period_, 8)) planes_ = 0;
  if (planes_ == 7 && !is_alice_) planes_ = 4;
}

FetchSettings Agnus::fetch_settings() const {
  return {.start = ddfstrt_,
          .stop = ddfstop_,
          .planes = planes_,
          .period = period_,
          .enabled = in_window_ && planes_enabled_ && !beam.stopped,
          .long_line = beam.long_line,
          .ecs = ecs_};
}

void Agnus::next_line() {
  const int length = beam.line_length();
  beam.next_line();
  last_fetch_ = {};
  compare_window();
  slots_.start_line(length, fetch_settings());
  const int first_line = beam.first_line();
  sprite_claims_ = 0;
  for (int number = 0; number < 8; ++number) {
    Sprite& sprite = sprites_[number];
    if (beam.v == first_line) sprite.stop = low_word(beam.v);
    if (!sprite.active && beam.v != sprite.start && beam.v != sprite.stop) continue;
    if (beam.v >= first_line) sprite.compare(beam.v);
    note_sprite_claims(number);
  }
}

void Agnus::move_beam(int from, int v, int h, bool stopped) {
  beam.v = v;
  beam.h = h;
  beam.stopped = stopped;
  last_fetch_ = {};
  enable_channels();
  compare_window();
  slots_.move(from, h, fetch_settings());
  for (int number = 0; number < 8; ++number) note_sprite_claims(number);
}

// With BSCAN2, lines take the two modulos by turns.
u64 Agnus::fetch_wide_plane(int h, const ChipRam& ram) {
  const Slot slot = slots_[h];
  u32& pointer = plane_pointers_[slot.number];
  const u64 data = fetch_wide(pointer, fmode_ & 3, ram, channel::bitplanes[slot.number]);
  last_fetch_ = {h, slot.number};
  if (slot.owner == Owner::last_bitplane)
    pointer += modulo(plane_modulos_[(bit(fmode_, 14) ? beam.v ^ window_top_ : slot.number) & 1]);
  return data;
}

bool Agnus::fetches_in_order() const {
  u32 all = 0;
  for (int plane = 0; plane < planes_; ++plane) all |= plane_pointers_[plane];
  return all % (2 * words_in_fetch(fmode_)) == 0;
}

std::optional<PlaneRows> Agnus::fetch_rows(int words, const ChipRam& ram) {
  const int planes = slots_.settings().planes;
  PlaneRows rows{};
  for (int plane = 0; plane < planes; ++plane) {
    rows[plane] = ram.row(plane_pointers_[plane], words);
    if (rows[plane] == nullptr) return std::nullopt;
  }
  for (int plane = 0; plane < planes; ++plane) plane_pointers_[plane] += 2 * words;
  return rows;
}

inline u16 Agnus::sprite_register(Slot slot) const {
  const bool wants_control = beam.v == sprites_[slot.number / 2].stop;
  return low_word((wants_control ? reg::spr0pos : reg::spr0data) +
                  slot.number / 2 * reg::sprite_stride + slot.number % 2 * 2);
}

Transfer Agnus::fetch_sprite(Slot slot, const ChipRam& ram) {
  const int number = slot.number / 2;
  last_fetch_ = {beam.h, channel_of_sprite(number)};
  const Transfer transfer{sprite_register(slot),
                          ram.fetch(sprites_[number].pointer, channel::sprites[number])};
  if (!is_sprite_data(transfer.address)) position_sprite(transfer.address, transfer.value);
  return transfer;
}

WideTransfer Agnus::fetch_wide_sprite(Slot slot, const ChipRam& ram) {
  const int number = slot.number / 2;
  last_fetch_ = {beam.h, channel_of_sprite(number)};
  const WideTransfer transfer{
      sprite_register(slot),
      fetch_wide(sprites_[number].pointer, fmode_ >> 2 & 3, ram, channel::sprites[number])};
  if (!is_sprite_data(transfer.address))
    position_sprite(transfer.address, low_word(transfer.value >> 48));
  return transfer;
}

u16 Agnus::fetch_audio(int number, bool restart, const ChipRam& ram) {
  const u16 data = ram.fetch(audio_pointers_[number], channel::audio[number]);
  if (restart) audio_pointers_[number] = audio_locations_[number];
  return data;
}

void Agnus::Sprite::fields(StateVisitor& visit) {
  visit("pointer", pointer);
  visit("start", start);
  visit("stop", stop);
  visit("active", active);
}

void Agnus::fields(StateVisitor& visit) {
  visit("beam", beam);
  visit("dmacon", dmacon_);
  visit("bplcon0", bplcon0_);
  visit("ddfstrt", ddfstrt_);
  visit("ddfstop", ddfstop_);
  visit("window_top", window_top_);
  visit("window_bottom", window_bottom_);
  visit("in_window", in_window_);
  visit("planes_enabled", planes_enabled_);
  // A saved Agnus has only the six pointers that she uses.
  std::array<u32, 6> first_six;
  std::copy_n(plane_pointers_.begin(), 6, first_six.begin());
  visit("bplpt", first_six);
  std::ranges::copy(first_six, plane_pointers_.begin());
  visit("bplmod", plane_modulos_);
  visit("last_fetch_h", last_fetch_.h, longest_line);
  visit("last_fetch_plane", last_fetch_.channel);
  visit("audlc", audio_locations_);
  visit("audpt", audio_pointers_);
  visit("dskpt", disk_pointer);
  visit("sprites", sprites_);
  if (is_alice_) {
    visit("bpl7pt", plane_pointers_[6]);
    visit("bpl8pt", plane_pointers_[7]);
    visit("fmode", fmode_);
    for (int number = 0; number < 8; ++number)
      visit("sprite_may_double" + std::to_string(number), sprites_[number].may_double);
  }
  decode_fetch_mode();
  for (int number = 0; number < 8; ++number) note_sprite_claims(number);
  write_display(reg::dmacon, 0);
  slots_.fields(visit, beam.h, fetch_settings());
}

}  // namespace tricycle::amiga
