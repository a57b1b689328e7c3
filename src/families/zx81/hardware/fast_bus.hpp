// The Z80's machine cycles on a ZX81, while neither /WAIT nor /INT can matter, and the code is
// below A15, where no byte is a character.
#pragma once

#include "families/zx81/hardware/board.hpp"
#include "machine/chain_link.hpp"

namespace tricycle::zx81 {

class SteadyBus : public ChainLink<Board> {
 public:
  using ChainLink::ChainLink;

  /// The whole of an instruction there is below A15.
  static constexpr bool can_run(u16 pc) { return pc <= 0x8000 - 4; }
  [[nodiscard]] bool goes_on(u16 next) const { return ChainLink::goes_on(next) && can_run(next); }

  u8 fetch(u16 address, u16 /*refresh*/ = 0) {
    time += m1;
    return board().read(address);
  }

  u8 read(u16 address) {
    time += Ticks{3};
    return board().read(address);
  }

  void write(u16 address, u8 data) {
    time += Ticks{3};
    board().stamps.note(address);
    board().write(address, data);
  }

  void idle(u16 /*address*/, int clocks) { time += Ticks{clocks}; }
  void idle_freely(int clocks) { time += Ticks{clocks}; }

  u8 in(u16 port) {
    board().state.now = time + Ticks{1};
    board().start_input(port);
    board().state.now = time + Ticks{3};
    const u8 data = board().in(port);
    end_io();
    return data;
  }

  // One that turns the NMI generator on can be held by its first pulse.
  void out(u16 port, u8 /*data*/) {
    board().state.now = time + Ticks{1};
    board().out(port);
    if (board().state.ula.is_nmi_on()) time += board().waits(time + Ticks{2});
    end_io();
  }

  static u8 acknowledge(u16 /*address*/, u16 /*refresh*/) { return 0xFF; }
  static bool interrupt() { return false; }

 private:
  void end_io() {
    time += Ticks{4};
    finish();
    end_chain_by(board().steady_until());
  }
};

/// For a run that nobody watches.
class FastBus : public SteadyBus {
 public:
  using SteadyBus::SteadyBus;

  u8 read_code(std::size_t pc, int clocks) {
    time += Ticks{clocks};
    return board().read_below_a15(pc);
  }
};

}  // namespace tricycle::zx81
