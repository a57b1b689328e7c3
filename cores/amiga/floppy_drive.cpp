#include "cores/amiga/floppy_drive.hpp"

#include <algorithm>
#include <utility>

namespace tricycle::amiga {
namespace {

constexpr int steps_per_revolution = FloppyDisk::usual_track_length / 8;
// The manual allows 500 ms; 380 is a guess at a usual drive.
constexpr Ticks spin_up{2'700'000};
// Two seconds, for a hand to swap disks. Loaders wait to see the drive empty.
constexpr Ticks swap_time{14'200'000};

// The status lines.
constexpr u8 chng = 0x04;
constexpr u8 wpro = 0x08;
constexpr u8 tk0 = 0x10;
constexpr u8 rdy = 0x20;

}  // namespace

void FloppyDrive::control(int number, Lines before, Lines after, Time now) {
  if (!before.selects(number) && after.selects(number)) {
    // Programs set the motor line along with the select line, as well as before it.
    const bool on = before.motor() || after.motor();
    if (on && !motor_) up_to_speed_at_ = now + spin_up;
    motor_ = on;
  }
  if (before.selects(number) && before.step() && !after.step()) {
    const int next =
        std::clamp(cylinder_ + (after.inwards() ? 1 : -1), 0, FloppyDisk::cylinders - 1);
    cylinder_ = low_byte(next);
    disk_changed_ = disk_changed_ && !has_disk_;
    if (motor_) last_active_ = now;
  }
}

void FloppyDrive::watch_slot(Time now) {
  if (std::exchange(insertions_seen_, slot.insertions()) != slot.insertions()) {
    if (has_disk_) disk_in_at_ = now + swap_time;
    disk_changed_ = true;
  }
  has_disk_ = slot.has_disk() && now >= disk_in_at_;
}

// With its motor off, an external drive gives its type on RDY, a bit for each select. Every bit of
// a 3.5-inch drive's is the same. The A500's own drive gives none.
u8 FloppyDrive::status(int number, Time now) const {
  const bool ready = motor_ ? has_disk_ && now >= up_to_speed_at_ : number != 0;
  return low_byte(~(flag_if(disk_changed_, chng) | flag_if(cylinder_ == 0, tk0) |
                    flag_if(!has_disk_ || slot.is_write_protected(), wpro) | flag_if(ready, rdy)));
}

int FloppyDrive::track_length(int side) const {
  const int length = has_disk_ ? slot.track(2 * cylinder_ + side).length : 0;
  return length == 0 ? FloppyDisk::usual_track_length : length;
}

// Every track takes one revolution, so the cells of a long one come faster.
FloppyDrive::Arc FloppyDrive::turn(int side) {
  const i64 length = track_length(side);
  const auto cell_at = [&](int angle) {
    if (length == FloppyDisk::usual_track_length) return 8 * angle;
    return static_cast<int>(angle * length / steps_per_revolution);
  };
  const Arc arc{cell_at(angle_), cell_at(angle_ + 1) - cell_at(angle_), has_disk_ && angle_ == 0};
  if (++angle_ == steps_per_revolution) angle_ = 0;
  return arc;
}

u32 FloppyDrive::read(int side, Arc arc) const {
  const FloppyTrack& track = slot.track(2 * cylinder_ + side);
  if (!has_disk_ || track.length == 0) return 0;
  if (arc.cells == 8 && arc.first_cell % 8 == 0) return track.cells[arc.first_cell / 8];
  u32 cells = 0;
  for (int i = 0; i < arc.cells; ++i) cells = cells << 1 | (track.cell(arc.first_cell + i) ? 1 : 0);
  return cells;
}

void FloppyDrive::write(int side, Arc arc, u32 cells) {
  if (!has_disk_ || !slot.has_disk() || slot.is_write_protected()) return;
  FloppyTrack& track = slot.track_to_write(2 * cylinder_ + side);
  for (int i = 0; i < arc.cells; ++i)
    track.set_cell(arc.first_cell + i, bit(cells, arc.cells - 1 - i));
}

void FloppyDrive::fields(StateVisitor& visit) {
  visit("slot", slot);
  visit("motor", motor_);
  visit("has_disk", has_disk_);
  visit("disk_changed", disk_changed_);
  visit("cylinder", cylinder_, FloppyDisk::cylinders - 1);
  visit("angle", angle_, steps_per_revolution - 1);
  visit("insertions_seen", insertions_seen_);
  visit("up_to_speed_at", up_to_speed_at_);
  visit("disk_in_at", disk_in_at_);
  visit("last_active", last_active_);
}

}  // namespace tricycle::amiga
