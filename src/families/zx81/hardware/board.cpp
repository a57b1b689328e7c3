#include "families/zx81/hardware/board.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "families/zx81/system_variables.hpp"

namespace tricycle::zx81 {
namespace {

// The firmware's keyboard scan reads the ULA 8 times in a frame; a loader reads it hundreds.
constexpr u32 reads_worth_examining = 32;
constexpr u32 reads_in_two_scans = 2 * ula::half_rows;
constexpr u8 half_row_of_break = 0x7F;

// With a prefix that has no effect, an instruction's last cycle can start this late.
constexpr Ticks longest_instruction{24};

}  // namespace

Board::Board(const Hardware& fitted, ByteView rom)
    : hardware(fitted),
      television(fitted.standard()),
      deck({clock_rate, 0, false}, sound),
      ram_mask_(low_word(ram_start + fitted.ram_size - 1)) {
  std::ranges::copy(rom, memory_.begin());
  std::ranges::copy(rom, memory_.begin() + rom_size);
  state.scheduler.schedule(Event::picture_end, television.picture_end());
}

i64 Board::show_characters(i64 most) {
  const z80::Registers& cpu = state.cpu;
  i64 shown = 0;
  for (u16 pc = cpu.pc; shown < most && is_character(pc, read(pc)); pc = low_word(cpu.pc + shown)) {
    const u16 refresh = word(cpu.i, (cpu.r & 0x80) | ((cpu.r + shown) & 0x7F));
    const Time now = state.now + m1 * ++shown;
    show_character(now, read(pc), refresh);
    if (is_ram(refresh)) continue;

    // With a font in ROM the rest need no care, until something is due or the picture ends.
    const std::span<u8> room = television.room_between(now + m1, state.ula.next_edge());
    const u8* const font = &memory_[state.ula.pattern_address(0, refresh) & below_a15];
    const u8* const characters = &memory_[pc & below_a15] + 1;
    const i64 count = std::min({most - shown, static_cast<i64>(room.size() / 8), i64{0xFFFF} - pc});
    i64 column = 0;
    for (; column < count && is_character(pc, characters[column]); ++column) {
      const u8 character = characters[column];
      Television::put(Ula::pixels_of(character, font[character % 64 * 8]), &room[8 * column]);
    }
    shown += column;
  }
  return shown;
}

void Board::acknowledge_interrupt() {
  state.ula.run_to(state.now, television);
  state.ula.acknowledge_interrupt(state.now, television);
  if (state.ula.is_nmi_on()) schedule_nmi();
}

void Board::start_input(u16 port) {
  if (bit(port, 0) || state.ula.vertical_sync()) return;
  state.ula.run_to(state.now, television);
  state.ula.read_port(state.now, television);
  note_ports(false);
}

u8 Board::in(u16 port) {
  if (bit(port, 0)) return 0xFF;
  if (++state.ula_reads == reads_worth_examining && deck.tape() != nullptr)
    state.scheduler.schedule(Event::examine_polling, state.now);
  deck.run_to(state.now);
  note_key_read(port);
  return low_byte(~(state.keys.columns_pulled_low(high_byte(port)) |
                    flag_if(hardware.is_60_hz, fifty_hertz_bit) |
                    flag_if(!deck.level().value_or(false), ear_bit)));
}

// The firmware reads for itself in each vertical sync, to test for BREAK, and for the tape.
inline void Board::note_key_read(u16 port) {
  const bool is_firmware = !is_ram(state.cpu.pc);
  if (is_firmware &&
      (high_byte(port) == half_row_of_break || deck.is_moving() || recorder.hears_tone()))
    return;
  if (!is_firmware || state.ula.is_nmi_on() || ++state.key_reads > reads_in_two_scans)
    state.keys_polled_frame = state.frames;
}

void Board::out(u16 port) {
  const bool had_vertical_sync = state.ula.vertical_sync();
  const bool had_nmi = state.ula.is_nmi_on();
  state.ula.run_to(state.now, television);
  state.ula.write_port(port, state.now, television);
  if (state.ula.is_nmi_on() != had_nmi) schedule_nmi();
  note_ports(had_vertical_sync);
}

inline void Board::note_ports(bool had_vertical_sync) {
  if (state.ula.vertical_sync() == had_vertical_sync) return;
  recorder.edge(state.now);
  state.scheduler.schedule(Event::picture_end, television.picture_end());
}

// The CPU takes an edge that comes before the last clock of an instruction.
void Board::schedule_nmi() {
  const Time edge = state.ula.next_nmi();
  state.scheduler.schedule(Event::nmi, edge == Time::never() ? edge : edge + Ticks{1});
}

Time Board::steady_until_nmi() {
  state.ula.run_to(state.now, television);
  if (state.ula.nmi_time_left(state.now) > Ticks{}) return state.now;
  return std::min(state.scheduler.next(), state.ula.next_nmi() - longest_instruction);
}

void Board::catch_up() {
  state.ula.run_to(state.now, television);
  television.run_to(state.now);
  deck.run_to(state.now);
}

bool Board::handle_events() {
  const i64 frames_before = state.frames;
  catch_up();
  while (const auto event = state.scheduler.take_due(state.now)) {
    if (event == Event::nmi) {
      state.ula.take_nmi();
      state.cpu.nmi_pending = true;
      state.nmi_frame = state.frames;
      schedule_nmi();
    } else if (event == Event::picture_end) {
      if (television.take_picture()) end_frame();
      state.scheduler.schedule(Event::picture_end, television.picture_end());
    } else if (guest().branches_on_tape()) {
      deck.guest_listens();
    }
  }
  return state.frames != frames_before;
}

void Board::end_frame() {
  state.frame_start = state.now;
  ++state.frames;
  const bool has_scanned = state.key_reads >= ula::half_rows - 1;
  state.frames_scanned = has_scanned ? low_byte(std::min(state.frames_scanned + 1, 0xFF)) : u8{0};
  state.ula_reads = state.key_reads = 0;
  deck.end_frame();
  recorder.run_to(state.now);
}

sinclair::Guest Board::guest() const {
  return {state.cpu, [this](u16 address) { return read(address); }, is_ram, ear_bit};
}

void Board::fields(StateVisitor& visit) {
  visit("now", state.now.count, latest_time.count);
  visit("frame_start", state.frame_start);
  visit("frames", state.frames, state.now.count);
  visit("interrupt", state.interrupt);
  visit("cpu", state.cpu);
  visit("ula", state.ula);
  visit("television", television);
  state.keys.fields(visit);
  visit("ula_reads", state.ula_reads);
  visit("key_reads", state.key_reads);
  visit("keys_polled_frame", state.keys_polled_frame);
  visit("frames_scanned", state.frames_scanned);
  visit("nmi_frame", state.nmi_frame);
  const auto ram = std::span(memory_).subspan(ram_start, hardware.ram_size);
  visit.memory("ram", ram);
  for (std::size_t at = ram_start + ram.size(); at < memory_.size(); at += ram.size())
    std::ranges::copy(ram, &memory_[at]);
  visit("deck", deck);

  if (!is_within_frame(state.now, state.frame_start, hardware.standard().field_length() * 3) ||
      !state.ula.is_caught_up(state.now) || !television.is_caught_up(state.now) ||
      deck.now() != state.now) {
    throw bad_input("the machine's clocks disagree");
  }
  schedule_nmi();
  state.scheduler.schedule(Event::picture_end, television.picture_end());
}

void Board::output_fields(StateVisitor& visit) {
  television.output_fields(visit);
  visit("sound", sound);
  visit("recorder", recorder);
}

}  // namespace tricycle::zx81
