#include "cores/zx81/ula.hpp"

namespace tricycle::zx81 {

void Ula::pass_edge(Television& television) {
  const Time now = next_edge_;
  horizontal_sync_ = !horizontal_sync_;
  next_edge_ += horizontal_sync_ ? sync_length : line_length - sync_length;
  if (horizontal_sync_ && !vertical_sync_) line_counter_ = (line_counter_ + 1) & 7;
  if (horizontal_sync_ && is_nmi_on_) nmi_edge_ = std::min(nmi_edge_, now);
  drive(now, television);
}

void Ula::fields(StateVisitor& visit) {
  visit("next_edge", next_edge_);
  visit("nmi_edge", nmi_edge_);
  visit("horizontal_sync", horizontal_sync_);
  visit("vertical_sync", vertical_sync_);
  visit("is_nmi_on", is_nmi_on_);
  visit("line_counter", line_counter_, 7);
}

bool Ula::is_caught_up(Time now) const {
  return now < next_edge_ && next_edge_ - now <= line_length &&
         (nmi_edge_ == now || nmi_edge_ == Time::never());
}

}  // namespace tricycle::zx81
