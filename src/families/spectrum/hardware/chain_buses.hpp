// The buses for long runs of ordinary instructions. They give the same cycles as `Bus`.
//
// Most code is in memory that is not contended, and there `FastBus` looks at the memory map only
// when it jumps. `OrdinaryBus` takes over anywhere else, and for a debugger.
#pragma once

#include <cstring>

#include "families/sinclair/watched_bus.hpp"
#include "families/spectrum/hardware/bus.hpp"
#include "families/spectrum/hardware/skipping.hpp"
#include "machine/run_driver.hpp"

namespace tricycle::spectrum {

using DigestingBus = sinclair::WatchedBus<Bus<Pace::lazy>>;

/// If it can, it is ready to.
inline bool can_run_fast(Board& board, u16 pc) {
  board.code = board.code_origin(pc);
  return board.code != 0 && !is_watched(board);
}

class OrdinaryBus;

class FastBus : public Skipping<Bus<Pace::lazy>> {
 public:
  using Skipping::Skipping;
  using Successor = OrdinaryBus;

  void follow_jump(u16 pc) {
    board().code = board().code_origin(pc);
    has_left_ = board().code == 0;
  }

  [[nodiscard]] bool goes_on(u16 next) const { return !has_left_ && Bus::goes_on(next); }
  [[nodiscard]] bool hands_over(u16 pc) const { return Bus::goes_on(pc); }

  u8 read_code(std::size_t pc, int clocks) {
    time += Ticks{clocks};
    return *std::bit_cast<const u8*>(board().code + pc);
  }

  u16 read_word(u16 address) {
    const std::uintptr_t origin = board().free_origin(address);
    if (origin != 0 && !ends_page(address)) [[likely]] {
      time += Ticks{6};
      const u8* const bytes = std::bit_cast<const u8*>(origin + address);
      return word(bytes[1], bytes[0]);
    }
    const u8 low = read(address);
    return word(read(low_word(address + 1)), low);
  }

  void write_word_downwards(u16 address, u16 data) {
    const std::uintptr_t origin = board().free_write_origin(address);
    if (origin != 0 && !ends_page(address)) [[likely]] {
      time += Ticks{6};
      const u16 bytes = std::endian::native == std::endian::little ? data : std::rotl(data, 8);
      std::memcpy(std::bit_cast<u8*>(origin + address), &bytes, sizeof bytes);
      board().stamps.note(address, 2);
      return;
    }
    write(low_word(address + 1), high_byte(data));
    write(address, low_byte(data));
  }

  // Either may change the paging.

  u8 in(u16 port) {
    const u8 data = Bus::in(port);
    follow_jump(registers().pc);
    return data;
  }

  void out(u16 port, u8 data) {
    Bus::out(port, data);
    follow_jump(registers().pc);
  }

 private:
  static bool ends_page(u16 address) { return (address + 1) % bank_size == 0; }

  bool has_left_ = false;
};

class OrdinaryBus : public Skipping<sinclair::WatchedBus<Bus<Pace::lazy>, Watch::without_digest>> {
 public:
  using Skipping::Skipping;
  using Successor = FastBus;

  void follow_jump(u16 pc) { can_leave_ = board().code_origin(pc) != 0 && !is_watched(board()); }

  [[nodiscard]] bool goes_on(u16 next) const { return !can_leave_ && Skipping::goes_on(next); }
  [[nodiscard]] bool hands_over(u16 pc) const {
    return Bus::goes_on(pc) && can_run_fast(board(), pc);
  }

 private:
  bool can_leave_ = false;
};

}  // namespace tricycle::spectrum
