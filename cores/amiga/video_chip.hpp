// What the rest of a chip set asks of Denise, or of Lisa, who has her place in AGA.
//
// She lags behind the beam and draws in runs, up to the place where a write takes effect, so a call
// comes for a write or for a row of fetches, and never for a pixel. Every `x` is the beam's place
// (see line.hpp) at the start of the slot in which something happens.
#pragma once

#include <memory>
#include <optional>

#include "cores/amiga/agnus.hpp"
#include "cores/amiga/colour_writes.hpp"
#include "cores/amiga/monitor.hpp"

namespace tricycle::amiga {

/// Slots of this line whose bitplanes have yet to be fetched.
struct LateSlots {
  int first;
  int end;
  int length_of_last_line;

  [[nodiscard]] int x_of(int h) const { return x_of_slot(h, length_of_last_line); }
};

class VideoChip {
 public:
  virtual ~VideoChip() = default;

  virtual void write(int x, u16 address, u16 value) = 0;
  /// The same for a colour register, with no need for the planes to have been fetched. Returns
  /// false if it cannot be put off.
  virtual bool write_later(ColourWrite write) = 0;
  /// BPLCON0's bits for that, which come later than the others.
  virtual void set_resolution(int x, u16 bplcon0) = 0;
  /// Nothing for a register that she does not answer to.
  [[nodiscard]] virtual std::optional<u16> peek(u16 address) const = 0;
  /// Reading CLXDAT clears it.
  virtual u16 take_collisions(int x) = 0;
  virtual void reset(int x) = 0;

  // Has Agnus make fetches, as wide as this chip takes them.
  virtual void fetch_planes(Agnus& agnus, const ChipRam& ram, LateSlots late) = 0;
  virtual void fetch_sprite(int x, Agnus& agnus, const ChipRam& ram, Slot slot) = 0;

  virtual void draw_to(int x) = 0;
  /// Once the line is drawn to its end.
  virtual void show_line(Monitor& monitor, int row) const = 0;
  /// `start` is when x would be 0.
  virtual void start_line(Time start) = 0;

  virtual void fields(StateVisitor& visit) = 0;

  // ---- For a debugger

  struct Makeup {
    bool is_border;
    std::optional<int> sprite;
    std::optional<int> colour;  ///< The register; none for a modified pixel in HAM.
    /// Where registers share an address: when this one was last written to.
    Time colour_written = Time::never();
  };

  [[nodiscard]] virtual std::unique_ptr<VideoChip> copy() const = 0;
  /// The colour registers, as $RRGGBB.
  [[nodiscard]] virtual std::vector<u32> colours() const = 0;
  /// The register that a sprite's colours count from.
  [[nodiscard]] virtual int first_colour_of(int sprite) const = 0;
  /// The counts at which the display window opens and closes.
  [[nodiscard]] virtual std::array<int, 2> window() const = 0;

  // At the end of a line, for a high-resolution column. They take the modes to have been the same
  // all along.
  [[nodiscard]] virtual Makeup makeup_of(int column) const = 0;
  /// Which pixel of a plane's fetch shows there, if BPL1DAT was written at `x`.
  [[nodiscard]] virtual std::optional<int> pixel_in_fetch(int x, int plane, int column) const = 0;
};

}  // namespace tricycle::amiga
