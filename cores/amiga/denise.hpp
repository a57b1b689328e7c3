// Denise (8362): turns bitplanes and sprites into a line of 12-bit colours.
#pragma once

#include <utility>

#include "cores/amiga/bitplane_shifters.hpp"
#include "cores/amiga/collisions.hpp"
#include "cores/amiga/palette.hpp"
#include "cores/amiga/sprite_shifters.hpp"
#include "cores/amiga/video_chip.hpp"

namespace tricycle::amiga {

class Denise final : public VideoChip {
 public:
  Denise() { decode_modes(); }

  void write(int x, u16 address, u16 value) override;
  bool write_later(ColourWrite write) override;
  void set_resolution(int x, u16 bplcon0) override;
  [[nodiscard]] std::optional<u16> peek(u16 address) const override {
    return address == reg::clxdat ? std::optional(collisions_.clxdat()) : std::nullopt;
  }
  u16 take_collisions(int x) override;
  void reset(int /*x*/) override {}

  void fetch_planes(Agnus& agnus, const ChipRam& ram, LateSlots late) override;
  void fetch_sprite(int x, Agnus& agnus, const ChipRam& ram, Slot slot) override;

  void draw_to(int x) override;
  void show_line(Monitor& monitor, int row) const override {
    monitor.put_line(row,
                     std::span(line_).subspan<std::size_t{first_visible_x} * 2, picture_width>());
  }
  void start_line(Time start) override;

  void fields(StateVisitor& visit) override;

  [[nodiscard]] std::unique_ptr<VideoChip> copy() const override {
    return std::make_unique<Denise>(*this);
  }
  [[nodiscard]] std::vector<u32> colours() const override;
  [[nodiscard]] int first_colour_of(int sprite) const override { return 16 + sprite / 2 * 4; }
  [[nodiscard]] std::array<int, 2> window() const override { return {window_left_, window_right_}; }
  [[nodiscard]] Makeup makeup_of(int column) const override;
  [[nodiscard]] std::optional<int> pixel_in_fetch(int x, int plane, int column) const override;

 private:
  using ColumnBytes = std::array<u8, std::size_t{x_limit} * 2>;

  /// BPLxDAT, counting planes from 0.
  void write_plane(int x, int plane, u16 value) {
    planes_.set_data(plane, value);
    if (plane == 0) latch_planes(x);
  }
  /// So many words of each plane at once, with the first BPL1DAT at `x`, if she is set up for that.
  /// Another word has to follow.
  bool fetch_rows(int x, Agnus& agnus, const ChipRam& ram, int words);
  void write_sprite(int x, u16 address, u16 value);
  void write_bplcon0(int x, u16 value);
  void latch_planes(int x);
  void decode_modes();

  /// All before `x` is as good as drawn, and the sprites that start there have.
  void settle_to(int x) {
    if (x > settled_to_) sprites_.shift(std::exchange(settled_to_, x), x);
  }

  // These take places on the line.
  /// All border or all window. It takes the `writes` that it comes to off their front.
  void draw_run(int end, std::span<const ColourWrite>& writes);
  void set_colours(int x, std::span<const ColourWrite>& writes);
  /// Returns how many bits the numbers have.
  int find_colour_numbers(int from, int to);
  void paint_ham(int from, int to);

  BitplaneShifters planes_;
  SpriteShifters sprites_;
  bool ham_ = false;
  bool dual_playfield_ = false;
  u16 bplcon2_ = 0;
  Collisions collisions_;
  u16 window_left_ = 0;
  u16 window_right_ = 0x100;
  bool in_window_ = false;
  /// The border lasts until the line's first BPL1DAT. That is all she knows of its top and bottom.
  int first_data_x_ = x_limit;
  int drawn_to_ = first_x;
  u16 held_colour_ = 0;
  Palette palette_;
  std::array<u16, std::size_t{x_limit} * 2> line_{};

  // Only between a write and the next drawing.
  int settled_to_ = first_x;
  ColourWrites colour_writes_;

  // Only inside a drawing, for each column.
  ColumnBytes numbers_{};
  ColumnBytes pairs_shown_{};

  // Derived, for each value of the six planes.
  PixelTable colour_number_{};
  PixelTable pairs_in_front_{};  ///< How many pairs of sprites show over it.
  bool are_numbers_pixels_ = true;
  bool are_sprites_in_front_ = false;  ///< All of them, over every one.
};

}  // namespace tricycle::amiga
