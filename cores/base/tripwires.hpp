// Addresses that a debugger wants to hear of, so that a machine can run at speed everywhere else.
//
// A machine that has these asks its run's condition only after a step that leaves them tripped.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "cores/base/bus_log.hpp"

namespace tricycle {

class Tripwires {
 public:
  enum Wire : u8 { on_run = 1, on_read = 2, on_write = 4 };
  /// The wires at each of 64K addresses.
  using Page = std::array<u8, 0x10000>;

  static inline Page bare_page{};

  Tripwires() { pages_.fill(&bare_page); }

  /// Addresses have up to 24 bits.
  void lay(u32 address, Wire wire) {
    Page*& page = pages_[address >> 16 & 0xFF];
    if (page == &bare_page) page = laid_.emplace_back(std::make_shared<Page>()).get();
    (*page)[low_word(address)] |= wire;
    if (wire == on_write) lowest_write_ = std::min(lowest_write_, address);
  }

  [[nodiscard]] const Page& page_of(u32 address) const { return *pages_[address >> 16 & 0xFF]; }
  [[nodiscard]] bool has_write_below(u32 address) const { return lowest_write_ < address; }

  [[nodiscard]] bool has(u32 address, Wire wire) const {
    return (page_of(address)[low_word(address)] & wire) != 0;
  }

  /// An access does not cross a page.
  [[nodiscard, gnu::always_inline]] bool touches(BusCycle::Kind kind, u32 address, int size) const {
    if (kind != BusCycle::Kind::read && kind != BusCycle::Kind::write) return false;
    const u8* const wires = &page_of(address)[low_word(address)];
    int all = 0;
    for (int i = 0; i < size; ++i) all |= wires[i];
    return (all & (kind == BusCycle::Kind::read ? on_read : on_write)) != 0;
  }

  // ---- For the machine

  [[gnu::always_inline]] void note(BusCycle::Kind kind, u32 address, int size = 1) {
    if (touches(kind, address, size)) [[unlikely]]
      add(kind, address, size);
  }

  /// For an access that is known to touch one.
  [[gnu::cold, gnu::noinline]] void add(BusCycle::Kind kind, u32 address, int size = 1) {
    cycles.push_back({.start = {}, .kind = kind, .size = low_byte(size), .address = address});
  }

  /// The same for a byte, with no call: see chain.hpp. `settle` must follow the step.
  void add_later(BusCycle::Kind kind, u16 address) { later_[later_count_++] = {kind, address}; }
  void settle() {
    for (const auto& [kind, address] : std::span(later_).first(std::exchange(later_count_, 0)))
      add(kind, address);
  }

  /// The step is the response to an `interrupt`, or has met an `exception`.
  void note_response(BusCycle::Kind kind) {
    if (is_stepping) add(kind, 0, 0);
  }

  [[nodiscard]] bool is_tripped(u32 pc) const {
    return is_stepping || !cycles.empty() || has(pc, on_run);
  }

  // ---- For the debugger

  /// Those that were noted, with only their kinds, addresses and sizes.
  BusLog cycles;
  /// The next step trips, whatever it does.
  bool is_stepping = false;

 private:
  std::array<Page*, 256> pages_;
  std::vector<std::shared_ptr<Page>> laid_;
  u32 lowest_write_ = ~u32{0};
  std::array<std::pair<BusCycle::Kind, u16>, 16> later_{};  ///< No 8-bit instruction has so many.
  std::size_t later_count_ = 0;
};

}  // namespace tricycle
