// Who has first claim on each slot of a line. What is left goes to the Copper, blitter and CPU.
//
//   slot   $E2 1 3 5   7 9 $B   $D $F $11 $13   $15 $17 ... $31 $33   from DDFSTRT, in eights
//          refresh     disk     audio 0 to 3    two for each sprite   low:  - 4 6 2 - 3 5 1
//                                                                     high: 4 2 3 1 4 2 3 1
//
// Alice has planes 8 and 7 in the gaps. Her wider fetches come less often, in the same order.
//
// The table is made by running Agnus's bitplane sequencer ahead to the end of the line, and is made
// again from the present slot when a register changes what the sequencer would do.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "cores/amiga/beam.hpp"

namespace tricycle::amiga {

/// `last_bitplane` is a plane's last fetch of the line, which adds the modulo.
enum class Owner : u8 { none, refresh, bitplane, last_bitplane, disk, audio, sprite };

constexpr int first_disk_slot = 0x07;
constexpr int first_audio_slot = 0x0D;
constexpr int first_sprite_slot = 0x15;
constexpr int last_sprite_slot = 0x33;

struct Slot {
  Owner owner = Owner::none;
  u8 number = 0;  ///< The plane or channel, from 0; or twice the sprite, plus 1 in its second slot.

  [[nodiscard]] bool is_bitplane() const {
    return owner == Owner::bitplane || owner == Owner::last_bitplane;
  }
  /// The other owners have their slots only when they ask for them.
  [[nodiscard]] bool is_always_taken() const { return owner == Owner::refresh || is_bitplane(); }
};

struct FetchSettings {
  int start = 0;
  int stop = 0;
  int planes = 0;
  u8 period = 8;         ///< Slots from one fetch of a plane to the next: 8 in lores, 4 in hires.
  bool enabled = false;  ///< Bitplane DMA is on, and the line is in the display window.
  bool long_line = false;
  bool ecs = false;

  friend bool operator==(const FetchSettings&, const FetchSettings&) = default;
};

class SlotTable {
 public:
  SlotTable() { plan_from(0, {}, {}); }

  const Slot& operator[](int h) const { return plan_.slots[h]; }
  /// The first slot from `h` on that is not always taken.
  [[nodiscard]] int free_from(int h) const { return plan_.free_from[h]; }
  /// How many such slots there are from `h` to before `end`.
  [[nodiscard]] int free_between(int h, int end) const {
    return plan_.free_before[end] - plan_.free_before[h];
  }
  /// The first that is left when so many from `h` on have gone.
  [[nodiscard]] int free_after(int h, int gone) const {
    return plan_.free[plan_.free_before[h] + gone];
  }

  [[nodiscard]] const FetchSettings& settings() const { return plan_.settings; }
  /// The sequencer does not run outside these slots.
  [[nodiscard]] int fetch_begin() const { return plan_.fetch_begin; }
  [[nodiscard]] int fetch_end() const { return plan_.fetch_end; }
  /// It stops and starts again, so a plane is fetched from two places.
  [[nodiscard]] bool restarts() const { return plan_.restarts; }

  /// The slots in which each plane is fetched once.
  [[nodiscard]] int unit_length() const { return plan_.settings.period; }
  /// How many units start at slot `h` and go on from it, with one more after them before `end`.
  [[nodiscard]] int units_followed_by_another(int h, int end) const {
    const int room = ((end - h) >> std::countr_zero(plan_.settings.period)) - 1;
    return std::clamp<int>(room, 0, plan_.units_from[h]);
  }

  void start_line(int length_of_last, const FetchSettings& settings);
  /// The settings hold from slot `h` on.
  void change(int h, const FetchSettings& settings);
  /// The same, and slot `to` comes in place of slot `from`.
  void move(int from, int to, const FetchSettings& settings) {
    plan_from(to, plan_.before_slot[from], settings);
  }

  /// Only the sequencer at slot `h` is state: the rest follows from it.
  void fields(StateVisitor& visit, int h, const FetchSettings& settings);

 private:
  struct Sequencer {
    bool past_hard_start = false;
    bool in_window = false;  ///< Between DDFSTRT and DDFSTOP.
    bool running = false;
    bool stopping = false;
    bool in_last_unit = false;
    u8 phase = 0;

    void compare(int h, const FetchSettings& settings);
    Slot step(const FetchSettings& settings);
    void halt();
    friend bool operator==(const Sequencer&, const Sequencer&) = default;
  };

  /// The line from slot `first` on.
  struct Plan {
    int first = -1;
    FetchSettings settings;
    int fetch_begin = longest_line;
    int fetch_end = 0;
    bool restarts = false;
    std::array<Slot, longest_line + 1> slots{};
    std::array<u8, longest_line + 2> free{};  ///< Those that are not always taken, in order.
    std::array<u8, longest_line + 2> free_before{};
    std::array<u8, longest_line + 2> free_from{};
    std::array<u8, longest_line + 1> units_from{};  ///< In a row, that add no modulo.
    std::array<Sequencer, longest_line + 1> before_slot{};

    [[nodiscard]] bool is_for(int h, Sequencer sequencer, const FetchSettings& wanted) const {
      return first == h && before_slot[h] == sequencer && settings == wanted;
    }
    void make(int h, Sequencer sequencer, const FetchSettings& wanted);
    void list_free_slots();
  };

  void plan_from(int first, Sequencer sequencer, const FetchSettings& settings);

  Plan plan_;
  /// A display comes back to the same few plans, in line after line or in frame after frame.
  std::vector<Plan> recent_ = std::vector<Plan>(32);
  std::size_t oldest_ = 0;
};

}  // namespace tricycle::amiga
