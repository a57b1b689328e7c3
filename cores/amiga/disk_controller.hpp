// Paula's disk controller: a shift register for the cells that pass the head, a comparator for the
// sync word, and three words of buffer on the way to or from Agnus.
#pragma once

#include <array>

#include "cores/amiga/registers.hpp"
#include "cores/base/state_visitor.hpp"

namespace tricycle::amiga {

class DiskController {
 public:
  void write_dsklen(u16 value, u16 adkcon);
  void write_dsksync(u16 value) { sync_ = value; }
  /// Reading clears the bit that says that a byte has come.
  u16 take_dskbytr(bool dma_allowed);

  [[nodiscard]] bool is_active() const { return mode_ != Mode::off; }
  [[nodiscard]] bool is_writing() const { return mode_ == Mode::writing; }

  // ---- The drive's side

  /// Cells come in bursts, the first in the highest of `count` bits.
  void read_cells(u32 cells, int count, u16 adkcon);
  u32 write_cells(int count, u16 adkcon);

  // ---- Agnus's side

  /// How many of a line's three slots it can use.
  [[nodiscard]] int words_to_transfer() const;
  u16 take_word();
  void give_word(u16 value);

  /// The interrupts that it has asked for since the last call.
  u16 take_interrupts();

  void fields(StateVisitor& visit);

 private:
  enum class Mode : u8 { off, awaiting_sync, reading, writing };
  static constexpr int buffer_size = 3;

  /// At the slow rate, for GCR, a bit is two cells long. True for the cell that ends a bit.
  bool ends_bit(u16 adkcon);
  bool shift_in_byte(u8 byte);
  void shift_in(bool value, u16 adkcon);
  void push(u16 value);
  u16 pop();
  void finish();

  u16 dsklen_ = 0;
  u16 words_left_ = 0;
  u16 sync_ = 0x4489;
  u16 shifter_ = 0;
  u8 bits_ = 0;  ///< Of the word in the shifter.
  u8 byte_ = 0;
  bool has_byte_ = false;
  bool at_sync_ = false;
  bool half_way_ = false;
  bool first_half_ = false;
  Mode mode_ = Mode::off;
  std::array<u16, buffer_size> buffer_{};
  u8 buffered_ = 0;
  u16 interrupts_ = 0;
};

}  // namespace tricycle::amiga
