// Lisa (4203), AGA's video chip: turns eight bitplanes and the sprites into 24-bit colours.
//
// A line is drawn in super-high-resolution columns, four to a place. Most lines have no detail so
// fine, and their colours are worked out once for two columns or for four.
#pragma once

#include "cores/amiga/collisions.hpp"
#include "cores/amiga/lisa_planes.hpp"
#include "cores/amiga/lisa_sprites.hpp"
#include "cores/amiga/video_chip.hpp"

namespace tricycle::amiga {

class Lisa final : public VideoChip {
 public:
  Lisa() { decode_playfields(); }

  void write(int x, u16 address, u16 value) override;
  bool write_later(ColourWrite write) override {
    return reads_colours() || colour_writes_.add(write);
  }
  void set_resolution(int x, u16 bplcon0) override;
  [[nodiscard]] std::optional<u16> peek(u16 address) const override;
  u16 take_collisions(int x) override;
  void reset(int x) override;

  void fetch_planes(Agnus& alice, const ChipRam& ram, LateSlots late) override;
  void fetch_sprite(int x, Agnus& alice, const ChipRam& ram, Slot slot) override;

  void draw_to(int x) override { draw_columns(4 * x); }
  void show_line(Monitor& monitor, int row) const override;
  void start_line(Time start) override;

  void fields(StateVisitor& visit) override;

  [[nodiscard]] std::unique_ptr<VideoChip> copy() const override {
    return std::make_unique<Lisa>(*this);
  }
  [[nodiscard]] std::vector<u32> colours() const override {
    return {colours_.begin(), colours_.end()};
  }
  [[nodiscard]] int first_colour_of(int sprite) const override {
    return sprite_bank(bit(sprite, 0)) + sprite / 2 * 4;
  }
  [[nodiscard]] std::array<int, 2> window() const override {
    return {window_edge(0) / 4, window_edge(1) / 4};
  }
  [[nodiscard]] Makeup makeup_of(int column) const override;
  [[nodiscard]] std::optional<int> pixel_in_fetch(int x, int plane, int column) const override;

 private:
  enum class Colouring : u8 { plain, half_bright, ham6, ham8 };

  // What a reset leaves, and DIWSTRT or DIWSTOP too for DIWHIGH. They make her behave as Denise.
  static constexpr u16 usual_bplcon3 = 0x0C00;
  static constexpr u16 usual_bplcon4 = 0x0011;
  static constexpr u16 usual_diwhigh = 0x2000;

  // ---- The registers' fields

  [[nodiscard]] bool is_dual_playfield() const { return bit(bplcon0_, 10); }
  /// BPLCON3's bits for the border count only with BPLCON0's ECSENA.
  [[nodiscard]] bool blanks_border() const { return bit(bplcon0_, 0) && bit(bplcon3_, 5); }
  [[nodiscard]] bool has_border_sprites() const {
    return bit(bplcon0_, 0) && bit(bplcon3_, 1) && !blanks_border();
  }
  [[nodiscard]] bool reads_colours() const { return bit(bplcon2_, 8); }
  [[nodiscard]] bool takes_low_nibbles() const { return bit(bplcon3_, 9); }
  [[nodiscard]] int colour_at(u16 address) const {
    return (bplcon3_ >> 13) * 32 + (address - reg::color00) / 2;
  }
  [[nodiscard]] int bplam() const { return high_byte(bplcon4_); }
  [[nodiscard]] int sprite_bank(bool is_odd) const {
    return (is_odd ? bplcon4_ << 4 : bplcon4_) & 0xF0;
  }
  [[nodiscard]] Colouring colouring() const;
  [[nodiscard]] LisaSprites::Mode sprite_mode() const;
  /// The count at which the window opens (0) or closes (1), in quarters.
  [[nodiscard]] int window_edge(int side) const;
  [[nodiscard]] int window_column(int side) const {
    return 4 * x_of_count(window_edge(side) / 4) + window_edge(side) % 4;
  }

  // lisa.cpp
  void set_colour(ColourWrite write);
  void write_control(int x, u16 address, u16 value);
  void write_plane(int x, int plane, u64 words);
  void write_sprite(int x, u16 address, u64 words);
  bool fetch_rows(int x, Agnus& alice, const ChipRam& ram, int fetches);

  // lisa_drawing.cpp. These take columns, and `grain` of them are alike at a time.
  void decode_playfields();
  void draw_columns(int to);
  void draw_in_present_colours(int to);
  [[nodiscard]] Makeup makeup_at(int column) const;
  void draw_run(int from, int to, bool is_border);
  template <int grain, class ColourOf>
  void paint(int from, int to, ColourOf colour_of);
  template <int grain>
  void draw_playfields(int from, int to);
  template <int grain, bool may_be_hidden>
  void draw_sprites(int from, int to);

  LisaPlanes planes_;
  LisaSprites sprites_;
  Collisions collisions_;
  u16 bplcon0_ = 0;
  u16 bplcon2_ = 0;
  u16 bplcon3_ = usual_bplcon3;
  u16 bplcon4_ = usual_bplcon4;
  u16 fmode_ = 0;
  std::array<u8, 2> diw_{};  ///< The low bytes of DIWSTRT and DIWSTOP.
  u16 diwhigh_ = usual_diwhigh;
  bool in_window_ = false;
  /// The border lasts until the line's first BPL1DAT. That is all she knows of its top and bottom.
  int first_data_ = quarter_limit;
  int drawn_to_ = 4 * first_x;
  u32 held_colour_ = 0;
  std::array<u32, 256> colours_{};
  ColourWrites colour_writes_;
  std::array<u32, std::size_t{4} * x_limit> line_{};
  // For a debugger, which cannot tell the banks apart by the address of a write.
  Time line_start_;
  std::array<i64, 256> colours_written_{};

  // Derived, for each value of the eight planes.
  std::array<u8, 256> colour_number_{};   ///< Before BPLAM.
  std::array<u8, 256> pairs_in_front_{};  ///< How many pairs of sprites show over it.
  bool are_sprites_in_front_ = false;     ///< All of them, over every one.
};

}  // namespace tricycle::amiga
