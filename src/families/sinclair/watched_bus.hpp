// A Z80's fast bus, for a board that has a digest, a probe or tripwires.
#pragma once

#include "machine/watching.hpp"

namespace tricycle::sinclair {

template <class Plain, Watch watch = Watch::with_digest>
class WatchedBus : public Watching<Plain, watch> {
 public:
  using Watching<Plain, watch>::Watching;

  u8 fetch(u16 address, u16 refresh) {
    return this->note(Access::read, address, Plain::fetch(address, refresh));
  }

  u8 read(u16 address) {
    this->trip(BusCycle::Kind::read, address);
    return this->note(Access::read, address, Plain::read(address));
  }

  void write(u16 address, u8 data) {
    this->trip(BusCycle::Kind::write, address);
    Plain::write(address, data);
    this->note(Access::write, address, data);
  }

  u8 in(u16 port) { return this->note(Access::in, port, Plain::in(port)); }

  void out(u16 port, u8 data) {
    Plain::out(port, data);
    this->note(Access::out, port, data);
  }

 private:
  using Access = BusDigest::Access;
};

}  // namespace tricycle::sinclair
