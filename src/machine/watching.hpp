// What an 8-bit bus adds to its cycles for a board that has a digest, a probe or tripwires.
#pragma once

#include "cores/base/chain.hpp"
#include "cores/base/instruction_probe.hpp"
#include "cores/base/tripwires.hpp"

namespace tricycle {

enum class Watch { without_digest, with_digest };

/// `Plain` is the board's own ChainBus.
template <class Plain, Watch watch = Watch::with_digest>
class Watching : public Plain {
 public:
  using Board = typename Plain::Board;
  static constexpr bool digests = watch == Watch::with_digest;
  using Carried = std::conditional_t<digests, BusDigest, typename Plain::Carried>;

  Watching(Board& board, Time now, Carried digest) : Plain(board, now, {}), digest_(digest) {}
  explicit Watching(Board& board) : Watching(board, board.state.now, {}) {
    if constexpr (digests) {
      if (board.digest != nullptr) digest_ = *board.digest;
    }
  }

  [[nodiscard]] Carried carried() const { return digest_; }

  void finish() const {
    Plain::finish();
    if constexpr (digests) {
      if (this->board().digest != nullptr) *this->board().digest = digest_;
    }
  }

  [[nodiscard]] bool goes_on(u16 next) const {
    InstructionProbe* const probe = this->board().probe;
    return Plain::goes_on(next) && !has_wire(Tripwires::on_run, next) &&
           (probe == nullptr || probe->passes(next));
  }

 protected:
  using Access = BusDigest::Access;

  u8 note(Access access, u16 address, u8 data) {
    if constexpr (digests) digest_.add(this->now(), access, address, data);
    return data;
  }

  /// `kind` is a read or a write.
  void trip(BusCycle::Kind kind, u16 address) const {
    const auto wire = kind == BusCycle::Kind::read ? Tripwires::on_read : Tripwires::on_write;
    if (!has_wire(wire, address)) [[likely]]
      return;
    this->board().wires->add_later(kind, address);
    this->board().chain_end = {};
  }

 private:
  [[nodiscard]] bool has_wire(Tripwires::Wire wire, u16 address) const {
    return ((*this->board().wire_page)[address] & wire) != 0;
  }

  [[no_unique_address]] Carried digest_;
};

}  // namespace tricycle
