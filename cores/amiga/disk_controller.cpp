#include "cores/amiga/disk_controller.hpp"

#include <algorithm>
#include <utility>

namespace tricycle::amiga {
namespace {

// ADKCON.
constexpr int fast_bit = 8;
constexpr int msbsync_bit = 9;
constexpr int wordsync_bit = 10;
// DSKLEN.
constexpr int write_bit = 14;
constexpr int dmaen_bit = 15;

}  // namespace

// It takes two writes to start, so that a stray one does not ruin a disk.
void DiskController::write_dsklen(u16 value, u16 adkcon) {
  const bool is_second = bit(std::exchange(dsklen_, value), dmaen_bit);
  words_left_ = value & 0x3FFF;
  if (!bit(value, dmaen_bit)) {
    mode_ = Mode::off;
  } else if (is_second && mode_ == Mode::off) {
    buffered_ = 0;
    if (bit(value, write_bit)) {
      mode_ = Mode::writing;
      bits_ = 0;
    } else {
      mode_ = bit(adkcon, wordsync_bit) ? Mode::awaiting_sync : Mode::reading;
    }
    if (words_left_ == 0 && mode_ != Mode::awaiting_sync) finish();
  }
}

u16 DiskController::take_dskbytr(bool dma_allowed) {
  const int status = flag_if(std::exchange(has_byte_, false), 0x80) |
                     flag_if(dma_allowed && is_active(), 0x40) |
                     flag_if(bit(dsklen_, write_bit), 0x20) | flag_if(at_sync_, 0x10);
  return word(low_byte(status), byte_);
}

bool DiskController::ends_bit(u16 adkcon) {
  half_way_ = !half_way_ && !bit(adkcon, fast_bit);
  return !half_way_;
}

void DiskController::read_cells(u32 cells, int count, u16 adkcon) {
  at_sync_ = false;
  const bool is_mfm =
      bit(adkcon, fast_bit) && !bit(adkcon, msbsync_bit) && !half_way_ && !first_half_;
  if (is_mfm && count == 8 && shift_in_byte(low_byte(cells))) return;
  while (count-- > 0) {
    const bool flux = bit(cells, count);
    if (ends_bit(adkcon)) {
      shift_in(std::exchange(first_half_, false) || flux, adkcon);
    } else {
      first_half_ = flux;
    }
  }
}

/// As `shift_in` for each bit. If the sync word would come by, it does nothing and returns false.
bool DiskController::shift_in_byte(u8 byte) {
  const u32 bits = u32{shifter_} << 8 | byte;
  for (int place = 0; place < 8; ++place) {
    if (low_word(bits >> place) == sync_) return false;
  }
  const u16 at_end_of_byte = low_word(bits >> bits_ % 8);
  byte_ = low_byte(at_end_of_byte);
  has_byte_ = true;
  if (bits_ >= 8 && mode_ == Mode::reading) push(at_end_of_byte);
  shifter_ = low_word(bits);
  bits_ = low_byte((bits_ + 8) % 16);
  return true;
}

void DiskController::shift_in(bool value, u16 adkcon) {
  if (bit(adkcon, msbsync_bit) && bits_ % 8 == 0 && !value) return;
  shifter_ = low_word(shifter_ << 1 | (value ? 1 : 0));
  bits_ = low_byte((bits_ + 1) % 16);
  if (bits_ % 8 == 0) {
    byte_ = low_byte(shifter_);
    has_byte_ = true;
  }
  if (bits_ == 0 && mode_ == Mode::reading) push(shifter_);
  if (shifter_ != sync_) return;

  at_sync_ = true;
  interrupts_ |= irq::dsksyn;
  if (bit(adkcon, wordsync_bit)) bits_ = 0;
  if (mode_ == Mode::awaiting_sync) {
    mode_ = Mode::reading;
    if (words_left_ == 0) finish();
  }
}

u32 DiskController::write_cells(int count, u16 adkcon) {
  u32 cells = 0;
  while (count-- > 0) {
    cells <<= 1;
    if (!ends_bit(adkcon)) continue;
    if (bits_ == 0 && buffered_ == 0) {
      if (words_left_ == 0 && is_writing()) finish();
      continue;
    }
    if (bits_ == 0) shifter_ = pop();
    cells |= shifter_ >> (15 - bits_) & 1;
    bits_ = low_byte((bits_ + 1) % 16);
    has_byte_ = has_byte_ || bits_ % 8 == 0;
  }
  return cells;
}

int DiskController::words_to_transfer() const {
  if (mode_ == Mode::reading) return std::min<int>(buffered_, words_left_);
  return is_writing() ? std::min<int>(buffer_size - buffered_, words_left_) : 0;
}

u16 DiskController::take_word() {
  if (--words_left_ == 0) finish();
  return pop();
}

void DiskController::give_word(u16 value) {
  --words_left_;
  push(value);
}

// A word that finds the buffer full is lost.
void DiskController::push(u16 value) {
  if (buffered_ < buffer_size) buffer_[buffered_++] = value;
}

u16 DiskController::pop() {
  const u16 first = buffer_[0];
  std::shift_left(buffer_.begin(), buffer_.end(), 1);
  --buffered_;
  return first;
}

void DiskController::finish() {
  mode_ = Mode::off;
  interrupts_ |= irq::dskblk;
}

u16 DiskController::take_interrupts() { return std::exchange(interrupts_, 0); }

void DiskController::fields(StateVisitor& visit) {
  visit("dsklen", dsklen_);
  visit("words_left", words_left_);
  visit("dsksync", sync_);
  visit("shifter", shifter_);
  visit("bits", bits_, 15);
  visit("byte", byte_);
  visit("has_byte", has_byte_);
  visit("at_sync", at_sync_);
  visit("half_way", half_way_);
  visit("first_half", first_half_);
  visit("mode", mode_, Mode::writing);
  visit("buffer", buffer_);
  visit("buffered", buffered_, buffer_size);
}

}  // namespace tricycle::amiga
