// Agnus without its Copper and blitter: the beam, DMACON, the vertical side of the display window
// and of the sprites, and the pointers of the channels that have fixed slots.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "cores/amiga/chip_ram.hpp"
#include "cores/amiga/line.hpp"
#include "cores/amiga/registers.hpp"
#include "cores/amiga/slot_table.hpp"

namespace tricycle::amiga {

/// A word on its way to a register.
struct Transfer {
  u16 address;
  u16 value;
};

/// And up to four, the first in the top bits, from one of Alice's fetches.
struct WideTransfer {
  u16 address;
  u64 value;
};

class Agnus {
 public:
  enum class Part : u8 {
    ocs,    ///< The 8371, or for NTSC the 8370.
    ecs,    ///< The 8372A, which reaches 1 MB.
    alice,  ///< AGA's 8374: that, with eight planes and wider fetches.
  };

  Agnus(Part part, bool ntsc);

  Beam beam;
  u32 disk_pointer = 0;

  [[nodiscard]] bool is_ecs() const { return ecs_; }
  [[nodiscard]] u16 dmacon() const { return dmacon_; }
  [[nodiscard]] bool allows(u16 channel) const { return (enabled_ & channel) != 0; }
  [[nodiscard]] u16 vposr() const;
  [[nodiscard]] u16 vhposr() const;
  [[nodiscard]] u32 audio_location(int number) const { return audio_locations_[number]; }
  /// The lines at which the display window opens and closes.
  [[nodiscard]] std::array<int, 2> window() const { return {window_top_, window_bottom_}; }
  [[nodiscard]] const SlotTable& slots() const { return slots_; }

  void write(u16 address, u16 value);
  void next_line();
  static bool has_ersy(u16 bplcon0) { return bit(bplcon0, 1); }
  [[nodiscard]] bool awaits_external_sync() const { return has_ersy(bplcon0_); }
  /// The bitplane sequencer goes on from what it was doing in slot `from`.
  void move_beam(int from, int v, int h, bool stopped);

  u16 fetch_plane(int h, const ChipRam& ram) {
    const Slot slot = slots_[h];
    u32& pointer = plane_pointers_[slot.number];
    const u16 data = ram.fetch(pointer, channel::bitplanes[slot.number]);
    last_fetch_ = {h, slot.number};
    if (slot.owner == Owner::last_bitplane) pointer += modulo(plane_modulos_[slot.number % 2]);
    return data;
  }

  /// As many words as FMODE says, the first in the top bits.
  u64 fetch_wide_plane(int h, const ChipRam& ram);
  /// Whether such fetches read one word after another, as they do from aligned pointers.
  [[nodiscard]] bool fetches_in_order() const;
  [[nodiscard]] u16 fmode() const { return fmode_; }

  /// So many words of each plane, with no modulo. Nothing if one would run off the end of memory.
  std::optional<PlaneRows> fetch_rows(int words, const ChipRam& ram);

  /// False if no plane will be fetched from within `reach` of an address in the rest of the line.
  [[nodiscard]] bool may_fetch(u32 address, u32 reach, const ChipRam& ram) const {
    using Pointers [[gnu::vector_size(16)]] = u32;
    using Distances [[gnu::vector_size(16)]] = i32;
    const auto are_near = [&](int first) {
      Pointers four;
      std::memcpy(&four, &plane_pointers_[first], sizeof four);
      return std::bit_cast<Distances>(ram.distance(four, address + reach)) <=
             longest_row_ + 2 * static_cast<i32>(reach);
    };
    const auto halves = std::bit_cast<std::array<u64, 2>>(are_near(0) | are_near(4));
    return (halves[0] | halves[1]) != 0 || slots_.restarts();
  }

  /// A bit for each slot of this line that a sprite would use, if the table gave it.
  [[nodiscard]] u64 sprite_claims() const {
    const bool fetches =
        allows(dma::sprites) && beam.v >= beam.first_line() && beam.v != beam.last_line();
    return fetches ? sprite_claims_ : 0;
  }

  Transfer fetch_sprite(Slot slot, const ChipRam& ram);
  WideTransfer fetch_wide_sprite(Slot slot, const ChipRam& ram);
  /// With `restart`, the channel then goes back to the start of its sample.
  u16 fetch_audio(int number, bool restart, const ChipRam& ram);

  void fields(StateVisitor& visit);

 private:
  struct Sprite {
    u32 pointer = 0;
    u16 start = 0;
    u16 stop = 0;
    bool active = false;
    bool may_double = false;  ///< SH10, which FMODE can take to mean that each line shows twice.

    void compare(int line);
    void fields(StateVisitor& visit);
  };

  /// Sprites come after the eight planes.
  static constexpr int channel_of_sprite(int number) { return 8 + number; }
  [[nodiscard]] bool has_just_fetched(int channel) const;
  [[nodiscard]] u16 sprite_register(Slot slot) const;
  void write_display(u16 address, u16 value);
  void position_sprite(u16 address, u16 value);
  void note_sprite_claims(int number);
  void compare_window();
  void enable_channels();
  void decode_fetch_mode();
  [[nodiscard]] FetchSettings fetch_settings() const;

  bool ecs_;
  bool is_alice_;
  bool ntsc_part_;
  u16 dmacon_ = 0;
  u16 enabled_ = 0;  // derived: DMACON, or nothing while its master bit is off
  u16 bplcon0_ = 0;
  u16 fmode_ = 0;
  int planes_ = 0;  // derived from those two
  u8 period_ = 8;   // and so is this
  u16 ddfstrt_ = 0;
  u16 ddfstop_ = 0;
  u16 window_top_ = 0;
  u16 window_bottom_ = 0;
  bool in_window_ = false;
  bool planes_enabled_ = false;
  std::array<u32, 8> plane_pointers_{};
  std::array<u16, 2> plane_modulos_{};
  struct {
    int h = longest_line;
    int channel = 0;
  } last_fetch_;  ///< In this line.
  std::array<u32, 4> audio_locations_{};
  std::array<u32, 4> audio_pointers_{};
  std::array<Sprite, 8> sprites_{};
  u64 sprite_claims_ = 0;  // derived
  i32 longest_row_;        ///< The most bytes of a plane that a line can fetch.
  SlotTable slots_;
};

}  // namespace tricycle::amiga
