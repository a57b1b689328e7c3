#include "cores/m6803/on_chip.hpp"

#include <algorithm>

namespace tricycle::m6803 {
namespace {

constexpr u8 mode_2 = 0x40;  // in the top bits of port 2

bool is_timer(u8 address) { return address >= Timer::control && address <= Timer::capture_low; }
bool is_serial(u8 address) {
  return address >= Serial::rate_and_mode && address <= Serial::transmit_data;
}

u8 pins(u8 direction, int output, u8 input) {
  return low_byte((output & direction) | (input & ~direction));
}

}  // namespace

u8 OnChip::port_1(PortInputs inputs) const {
  return pins(ports_[direction_1], ports_[data_1], inputs.port_1);
}

// As an output, P21 belongs to the timer.
u8 OnChip::port_2(PortInputs inputs) const {
  const int output = (ports_[data_2] & ~0x02) | flag_if(timer_.output(), 0x02);
  return pins(ports_[direction_2], output, inputs.port_2) & 0x1F;
}

u8 OnChip::peek(u8 address, PortInputs inputs) const {
  if (address == data_1) return port_1(inputs);
  if (address == data_2) return port_2(inputs) | mode_2;
  if (is_timer(address)) return timer_.peek(address);
  if (is_serial(address)) return serial_.peek(address, cycle());
  return address == ram_control ? ram_control_ | 0x3F : 0xFF;  // The rest cannot be read.
}

u8 OnChip::read(u8 address, PortInputs inputs) {
  if (is_timer(address)) return timer_.read(address);
  if (is_serial(address)) return serial_.read(address, cycle());
  return peek(address, inputs);
}

void OnChip::write(u8 address, u8 value, PortInputs inputs) {
  if (address <= data_2) {
    // The timer's input capture watches P20, even while the port drives it.
    const bool before = bit(port_2(inputs), 0);
    ports_[address] = value;
    if (bit(port_2(inputs), 0) != before) timer_.input_edge(!before);
  }
  if (is_timer(address)) timer_.write(address, value);
  if (is_serial(address)) serial_.write(address, value, cycle());
  if (address == ram_control) ram_control_ = value & 0xC0;
}

Vector OnChip::interrupt() const {
  return std::max(timer_.interrupt(), serial_.interrupt(cycle()) ? Vector::serial : Vector::none);
}

std::optional<i64> OnChip::next_interrupt() const {
  const std::optional<i64> serial = serial_.next_interrupt(cycle());
  if (!serial) return timer_.next_interrupt();
  return std::min(*serial, timer_.next_interrupt().value_or(*serial));
}

void OnChip::reset() {
  ports_[direction_1] = ports_[direction_2] = 0;
  ram_control_ |= 0x40;
  timer_ = Timer(cycle());
  serial_ = {};
}

void OnChip::fields(StateVisitor& visit) {
  visit("ram", ram_);
  visit("ports", ports_);
  visit("ram_control", ram_control_);
  visit("timer", timer_);
  visit("serial", serial_);
}

}  // namespace tricycle::m6803
