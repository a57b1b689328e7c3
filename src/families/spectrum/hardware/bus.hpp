// The Z80's machine cycles on a Spectrum: how long each takes, with the ULA's contention.
//
// The ULA stops the CPU's clock when it sees one of its own addresses on the pins without /MREQ:
// at the first clock of a memory cycle, and at every clock of an internal one. The gate array
// of the +2A and +3 holds only memory cycles.
#pragma once

#include "families/spectrum/hardware/board.hpp"
#include "machine/chain_link.hpp"
#include "machine/family.hpp"

namespace tricycle::spectrum {

template <Pace pace>
class Bus : public ChainLink<Board> {
 public:
  using ChainLink::ChainLink;

  u8 fetch(u16 address, u16 /*refresh*/ = 0) { return read_in(4, address); }

  /// Nothing drives the data bus. The interrupt comes in the top border, far from contention.
  u8 acknowledge(u16 /*address*/, u16 /*refresh*/) {
    advance(6);
    return 0xFF;
  }

  u8 read(u16 address) { return read_in(3, address); }

  void write(u16 address, u8 data) {
    board().stamps.note(address);
    if (const std::uintptr_t origin = board().free_write_origin(address)) [[likely]] {
      advance(3);
      *std::bit_cast<u8*>(origin + address) = data;
      return;
    }
    contend(address);
    advance(3);
    board().write_at(time, address, data);
  }

  void idle(u16 address, int clocks) {
    if (board().is_contended_when_idle(address)) [[unlikely]]
      clocks = board().contended_length(time, clocks);
    advance(clocks);
  }

  /// No chain runs while the refresh address is contended.
  void idle_freely(int clocks) { advance(clocks); }

  // An I/O cycle's four clocks, where C is one that can be held:
  //
  //                          ULA's port   another port
  //   contended high byte    C C - -      C C C C
  //   any other              - C - -      - - - -
  //
  // A device takes a write in the second clock, and the CPU takes a read in the fourth.

  u8 in(u16 port) {
    idle(port, 1);
    finish_io(port);
    finish();
    const u8 data = board().in(port);
    end_chain_by(board().state.scheduler.next());  // The read may have brought that forward.
    heed_refresh_page();
    advance(1);
    return data;
  }

  void out(u16 port, u8 data) {
    idle(port, 1);
    finish();
    board().out(port, data);
    heed_refresh_page();
    finish_io(port);
    advance(1);
  }

  /// Only the careful bus takes refresh addresses. LD I,A or paging can make them matter.
  void heed_refresh_page() {
    if (board().is_refresh_contended()) [[unlikely]]
      end_chain_by(time);
  }

  [[nodiscard]] bool interrupt() const { return board().state.interrupt; }

 protected:
  u8 read_in(int clocks, u16 address) {
    if (const std::uintptr_t origin = board().free_origin(address)) [[likely]] {
      advance(clocks);
      return *std::bit_cast<const u8*>(origin + address);
    }
    contend(address);
    advance(clocks);
    return board().read(address);
  }

 private:
  void advance(int clocks) {
    if constexpr (pace == Pace::lockstep) {
      for (; clocks > 0; --clocks) {
        time += Ticks{1};
        finish();
        board().catch_up();
      }
    } else {
      time += Ticks{clocks};
    }
  }

  void contend(u16 address) {
    advance(board().contention(time));
    board().state.contended_access.time = time;
    board().state.contended_access.address = address;
  }

  /// From the start of the second clock to the point in the fourth where nothing can hold it.
  void finish_io(u16 port) {
    if (!bit(port, 0) || board().state.video.ulaplus.holds_cpu_at(port))
      return advance((board().is_ula_port_contended() ? board().contention(time) : 0) + 2);
    idle(port, 2);
    if (board().is_contended_when_idle(port)) advance(board().contention(time));
  }
};

}  // namespace tricycle::spectrum
