// The 6803's timer, serial registers, ports and RAM. Expected values are the data sheet's.
#include <gtest/gtest.h>

#include "cores/m6803/on_chip.hpp"

namespace tricycle::m6803 {
namespace {

class M6803OnChip : public testing::Test {
 protected:
  static constexpr int tof = 0x20;
  static constexpr int ocf = 0x40;
  static constexpr int icf = 0x80;
  static constexpr int tdre = 0x20;

  // Each access takes the next cycle, as a CPU's would.
  int read(u8 address) {
    chip.run_to(chip.cycle() + 1);
    return chip.read(address, {});
  }

  void write(u8 address, u8 value) {
    chip.run_to(chip.cycle() + 1);
    chip.write(address, value, {});
  }

  int read_word(u8 address) {
    const int high = read(address);
    return high << 8 | read(address + 1);
  }

  int peek_at(i64 cycle, u8 address) {
    chip.run_to(cycle);
    return chip.peek(address, {});
  }

  OnChip chip;
};

TEST_F(M6803OnChip, TheCounterIsReadWholeAndAWritePresetsIt) {
  chip.run_to(0x12FE);
  EXPECT_EQ(read_word(Timer::counter_high), 0x12FF) << "not $1200";
  write(Timer::counter_high, 0x55);
  EXPECT_EQ(read_word(Timer::counter_high), 0xFFF9);
  chip.reset();
  EXPECT_EQ(read_word(Timer::counter_high), 1);
  EXPECT_EQ(read_word(Timer::compare_high), 0xFFFF);
}

TEST_F(M6803OnChip, OverflowIsFlaggedAtAllOnesAndClearedByTwoReads) {
  write(Timer::control, 0x04);
  EXPECT_EQ(chip.next_interrupt(), 0xFFFF);
  EXPECT_EQ(peek_at(0xFFFE, Timer::control) & tof, 0);
  EXPECT_EQ(peek_at(0xFFFF, Timer::control) & tof, tof);
  read(Timer::counter_high);
  EXPECT_EQ(chip.interrupt(), Vector::timer_overflow) << "the flag has not been read";
  read(Timer::control);
  read(Timer::counter_high);
  EXPECT_EQ(chip.interrupt(), Vector::none);
  EXPECT_EQ(chip.next_interrupt(), 0x1FFFF);
}

TEST_F(M6803OnChip, AMatchSetsItsFlagAndClocksTheLevelOutToP21) {
  write(OnChip::direction_2, 0x02);
  write(Timer::compare_high, 0x01);
  write(Timer::compare_low, 0x00);
  write(Timer::control, 0x09);
  EXPECT_EQ(chip.next_interrupt(), 0x100);
  EXPECT_EQ(peek_at(0xFF, OnChip::data_2) & 0x02, 0);
  EXPECT_EQ(peek_at(0x100, OnChip::data_2) & 0x02, 0x02);
  write(Timer::compare_high, 0x20);
  EXPECT_EQ(chip.interrupt(), Vector::output_compare) << "the flag has not been read";
  EXPECT_EQ(read(Timer::control), ocf | 0x09);
  write(Timer::compare_high, 0x20);
  EXPECT_EQ(chip.interrupt(), Vector::none);
}

TEST_F(M6803OnChip, AHalfWrittenCompareValueDoesNotMatch) {
  chip.run_to(0x01FD);
  write(Timer::compare_high, 0x01);  // For the next cycle it is $01FF, as the counter is.
  write(Timer::compare_low, 0x00);
  EXPECT_EQ(read(Timer::control) & ocf, 0);
}

TEST_F(M6803OnChip, InputCaptureTakesTheChosenEdgeOfP20AndComesFirst) {
  write(Timer::control, 0x1E);
  write(OnChip::direction_2, 0x01);
  EXPECT_EQ(read(Timer::control) & icf, 0) << "that edge fell";
  chip.run_to(0x11233);
  write(OnChip::data_2, 0x01);
  EXPECT_EQ(chip.interrupt(), Vector::input_capture);
  EXPECT_EQ(read(Timer::control), icf | ocf | tof | 0x1E);
  EXPECT_EQ(read_word(Timer::capture_high), 0x1234);
  EXPECT_EQ(chip.interrupt(), Vector::output_compare);
}

TEST_F(M6803OnChip, TheTransmitterTakesAByteEveryTenBitsAfterItsPreamble) {
  EXPECT_EQ(read(Serial::control), tdre);
  write(Serial::rate_and_mode, 0x05);  // E / 128
  write(Serial::control, 0x06);
  const i64 enabled = chip.cycle();
  write(Serial::transmit_data, 'A');
  EXPECT_EQ(chip.interrupt(), Vector::none);
  for (const int bits : {9, 19}) {
    const i64 due = enabled + i64{bits} * 128;
    EXPECT_EQ(chip.next_interrupt(), due);
    EXPECT_EQ(peek_at(due - 1, Serial::control) & tdre, 0);
    EXPECT_EQ(peek_at(due, Serial::control) & tdre, tdre);
    write(Serial::transmit_data, 'B');
    EXPECT_EQ(chip.interrupt(), Vector::serial) << "the flag has not been read";
    read(Serial::control);
    write(Serial::transmit_data, 'B');
  }
}

TEST_F(M6803OnChip, APortMixesItsOutputsWithThePinsAndRamCanBeSwitchedOut) {
  write(OnChip::data_1, 0x55);
  write(OnChip::direction_1, 0xF0);
  EXPECT_EQ(chip.peek(OnChip::data_1, {.port_1 = 0xAA}), 0x5A);
  EXPECT_EQ(read(OnChip::data_2), 0x5F) << "mode 2 is in the top three bits";
  EXPECT_NE(chip.ram(), nullptr);
  write(OnChip::ram_control, 0x00);
  EXPECT_EQ(chip.ram(), nullptr);
}

}  // namespace
}  // namespace tricycle::m6803
