#include "families/mc10/hardware/board.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.hpp"
#include "families/mc10/hardware/look_ahead.hpp"

namespace tricycle::mc10 {
namespace {

using m6803::OnChip;

constexpr Ticks frame_length{mc6847::field_length};
constexpr i32 speaker_level = 12000;
constexpr u32 reads_worth_examining = 32;

bool selects_keyboard_and_latch(u16 address) { return address >> 14 == 2; }

}  // namespace

// The cassette does not reach the speaker.
Board::Board(u16 fitted_ram, ByteView rom)
    : ram_size(fitted_ram), deck({clock_rate, 0, false}, sound) {
  for (int address = 0; address < rom_area; ++address) image_[address] = low_byte(address);
  std::ranges::copy(rom, &image_[rom_area]);
  std::ranges::copy(rom, &image_[rom_area + rom_size]);
  const auto put_device = [&](int first, int end) {
    constexpr int longest_instruction = 3;
    std::fill(&uses_[first], &uses_[end], Use::device);
    for (int back = 1; back <= longest_instruction; ++back)
      uses_[low_word(first - back)] = Use::before_device;
  };
  put_device(0, OnChip::ram_start);
  put_device(std::max(0x8000, ram_start + ram_size), rom_area);
  state.scheduler.schedule(Event::frame_end, Time{} + frame_length);
  map_memory();
}

void Board::map_memory() {
  writable_[OnChip::ram_start / page_size] = state.on_chip.ram();
  for (int offset = 0; offset < ram_size; offset += page_size) {
    writable_[(ram_start + offset) / page_size] = &state.ram[offset];
  }
  std::copy_n(state.ram.begin(), ram_size, &image_[ram_start]);
  const u8* const on_chip = state.on_chip.ram();
  for (int offset = 0; offset < OnChip::ram_size; ++offset) {
    const int address = OnChip::ram_start + offset;
    image_[address] = on_chip != nullptr ? on_chip[offset] : low_byte(address);
  }
}

// Port 1 strobes the columns, active low.
u8 Board::rows_pulled_low() const {
  if (std::bit_cast<u64>(state.keys_down) == 0) return 0;
  const u8 strobes = state.on_chip.port_1({});
  u8 rows = 0;
  for (int column = 0; column < 8; ++column) {
    if (!bit(strobes, column)) rows |= state.keys_down[column];
  }
  return rows;
}

// P21 has the row of CONTROL, BREAK and SHIFT. P22 is low for a printer that is ready.
m6803::PortInputs Board::port_inputs() const {
  return {.port_2 = low_byte(0x09 | flag_if(!bit(rows_pulled_low(), 6), 0x02) |
                             flag_if(deck.level().value_or(true), cassette_input))};
}

u8 Board::peek(u16 address) const {
  if (is_memory(address)) return memory(address);
  if (OnChip::is_register(address)) {
    OnChip caught_up = state.on_chip;
    caught_up.run_to(cycle());
    return caught_up.peek(low_byte(address), port_inputs());
  }
  // The keyboard drives only six of the data lines.
  if (selects_keyboard_and_latch(address))
    return low_byte((address & 0xC0) | (~rows_pulled_low() & 0x3F));
  return low_byte(address);
}

u8 Board::read(u16 address, Time now, u16 pc) {
  state.now = now;
  if (is_memory(address)) return memory(address);
  // With every column strobed, the ROM is only looking for BREAK, or for the end of RAM.
  if (selects_keyboard_and_latch(address) && (state.on_chip.port_1({}) != 0 || pc < rom_area)) {
    ++state.key_scans;
  }
  if (!OnChip::is_register(address)) return peek(address);

  if (address == OnChip::data_2) {
    deck.run_to(state.now);
    if (++state.port_2_reads == reads_worth_examining && deck.tape() != nullptr) {
      state.scheduler.schedule(Event::examine_polling, state.now);
      chain_end = state.now;
    }
  }
  state.on_chip.run_to(cycle());
  const u8 value = state.on_chip.read(low_byte(address), port_inputs());
  if (address > OnChip::data_2) update_interrupt();
  return value;
}

void Board::write(u16 address, u8 value, Time now) {
  state.now = now;
  if (write_unseen(address, value)) return;
  const u16 offset = low_word(address - ram_start);
  if (offset >= ram_size) return write_device(address, value);
  if (state.ram[offset] != value) draw();
  state.ram[offset] = image_[address] = value;
}

void Board::write_device(u16 address, u8 value) {
  if (selects_keyboard_and_latch(address)) return write_latch(value);
  if (!OnChip::is_register(address)) return;
  state.on_chip.run_to(cycle());
  state.on_chip.write(low_byte(address), value, {});
  if (address == OnChip::ram_control) map_memory();
  if (address == OnChip::data_1) {
    state.port_2_reads = 0;
    return;
  }
  follow_printer_rate();
  output_pin.set(bit(state.on_chip.port_2({}), 0), state.now);
  update_interrupt();
}

// One bit drives both GM2 and /INT·EXT. With /A·S on data bit 7, SG6 has only the upper two of
// each set's four colours.
void Board::write_latch(u8 value) {
  static constexpr auto modes = [] {
    std::array<mc6847::Mode, 256> all{};
    for (unsigned latch = 0; latch < all.size(); ++latch) {
      all[latch] = {.graphics = bit(latch, 5),
                    .external = bit(latch, 2),
                    .css = bit(latch, 6),
                    .gm = low_byte((latch & 4) | (latch >> 2 & 2) | (latch >> 4 & 1))};
    }
    return all;
  }();
  const mc6847::Mode& mode = modes[value];
  if (mode != state.vdg.mode()) {
    draw();
    state.vdg.set_mode(mode);
  }
  if (bit(value, 7) != state.speaker)
    sound.step(state.now, state.speaker ? -speaker_level : speaker_level);
  state.speaker = bit(value, 7);
}

void Board::update_interrupt() {
  state.on_chip.run_to(cycle());
  const m6803::Vector before = std::exchange(interrupt_, state.on_chip.interrupt());
  const std::optional<i64> next = state.on_chip.next_interrupt();
  state.scheduler.schedule(Event::on_chip_interrupt,
                           next ? Time{} + cpu_cycle * *next : Time::never());
  chain_end = std::min(chain_end, interrupt_ != before ? state.now : state.scheduler.next());
}

void Board::draw() {
  state.vdg.draw_to(static_cast<int>((state.now - state.frame_start).count),
                    ByteView(state.ram).first(video_ram_size), patterns_, *drawing_);
}

void Board::catch_up() {
  draw();
  deck.run_to(state.now);
  state.on_chip.run_to(cycle());
}

bool Board::handle_events() {
  const i64 frames_before = state.frames;
  while (const auto event = state.scheduler.take_due(state.now)) {
    if (event == Event::frame_end) end_frame();
    if (event == Event::on_chip_interrupt) update_interrupt();
    if (event == Event::examine_polling && is_reading_tape(*this)) {
      deck.run_to(state.now);
      deck.guest_listens();
    }
  }
  return state.frames != frames_before;
}

void Board::follow_printer_rate() {
  constexpr u16 bit_count = 16931 - ram_start;
  output_pin.follow_bit_count(word(state.ram[bit_count], state.ram[bit_count + 1]));
}

void Board::end_frame() {
  catch_up();
  std::swap(drawing_, last_frame_);
  state.vdg.start_field();
  state.frame_start += frame_length;
  ++state.frames;
  state.port_2_reads = 0;
  state.key_scans_last_frame = std::exchange(state.key_scans, 0);
  deck.end_frame();
  follow_printer_rate();
  output_pin.run_to(state.now);
  state.scheduler.schedule(Event::frame_end, state.frame_start + frame_length);
}

void Board::reset() {
  state.cpu.activity = m6803::Activity::resetting;
  state.on_chip.reset();
  map_memory();
  write_latch(0);
  output_pin.set(true, state.now);
  update_interrupt();
}

void Board::fields(StateVisitor& visit) {
  visit("now", state.now);
  visit("frame_start", state.frame_start);
  visit("frames", state.frames, state.now.count);
  visit("scheduler", state.scheduler);
  visit("cpu", state.cpu);
  visit("on_chip", state.on_chip);
  visit("vdg", state.vdg);
  visit("speaker", state.speaker);
  visit("keys_down", state.keys_down);
  visit("port_2_reads", state.port_2_reads);
  visit("key_scans", state.key_scans);
  visit("key_scans_last_frame", state.key_scans_last_frame);
  visit.memory("ram", std::span(state.ram).first(ram_size));
  visit("deck", deck);
  map_memory();
  interrupt_ = state.on_chip.interrupt();

  if (!is_within_frame(state.now, state.frame_start, frame_length) ||
      state.scheduler.deadline(Event::frame_end) != state.frame_start + frame_length ||
      deck.now() != state.now || state.on_chip.cycle() != cycle()) {
    throw bad_input("the machine's clocks disagree");
  }
}

void Board::output_fields(StateVisitor& visit) {
  visit.memory("drawing", drawing_->pixels_to_change());
  visit.memory("last_frame", last_frame_->pixels_to_change());
  visit("sound", sound);
  visit("output_pin", output_pin);
}

}  // namespace tricycle::mc10
