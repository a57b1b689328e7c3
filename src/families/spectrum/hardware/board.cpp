#include "families/spectrum/hardware/board.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "families/spectrum/hardware/look_ahead.hpp"
#include "families/spectrum/hardware/rzx_player.hpp"
#include "families/spectrum/hardware/rzx_recorder.hpp"

namespace tricycle::spectrum {
namespace {

constexpr i32 tape_loudness = 1500;

// The firmware's keyboard scan reads the ULA 8 times in a frame; a loader reads it hundreds.
constexpr u32 reads_worth_examining = 32;

// The 128K's keypad and RS-232 inputs hold pin 6 of the AY's port low (evidence: Fuse).
u8 ay_port_pins(const Hardware& hardware) { return hardware.is_128k() ? 0xBF : 0xFF; }

// Each device looks at only a few address lines.
bool selects_ula(u16 port) { return !bit(port, 0); }
bool selects_kempston(u16 port) { return (port & 0x00E0) == 0; }
bool selects_ay_address(u16 port) { return (port & 0xC002) == 0xC000; }
bool selects_ay_data(u16 port) { return (port & 0xC002) == 0x8000; }

bool selects_paging(const Hardware& hardware, u16 port) {
  return hardware.has_gate_array() ? (port & 0xC002) == 0x4000 : (port & 0x8002) == 0;
}

bool selects_port_1ffd(const Hardware& hardware, u16 port) {
  return hardware.has_gate_array() && (port & 0xF002) == 0x1000;
}

bool selects_printer(u16 port) { return (port & 0xF002) == 0; }
bool selects_disk_status(u16 port) { return (port & 0xF002) == 0x2000; }
bool selects_disk_data(u16 port) { return (port & 0xF002) == 0x3000; }

}  // namespace

u16 usual_port(const Hardware& hardware, u16 port) {
  if (selects_ula(port)) return 0xFE;
  if (selects_kempston(port)) return 0x1F;
  if (selects_paging(hardware, port)) return 0x7FFD;
  if (hardware.has_gate_array() && (port & 0xC002) == 0) return port | 0x0FFD;
  if (selects_ay_address(port)) return 0xFFFD;
  return selects_ay_data(port) ? 0xBFFD : port;
}

void ContendedAccess::fields(StateVisitor& visit) {
  visit("time", time);
  visit("address", address);
  visit("time_of_data", time_of_data);
  visit("data", data);
}

State::State(const Hardware& hardware)
    : video(hardware.timing()), ay(Ticks{2}, ay_port_pins(hardware)) {}

Board::Board(const Hardware& fitted, Bytes rom)
    : hardware(fitted),
      state(fitted),
      deck({fitted.clock_rate(), tape_loudness, !fitted.is_128k()}, sound),
      rom_(std::move(rom)) {
  const ula::Timing timing = hardware.timing();
  for (int clock = 0; u8 & wait : contention_) wait = low_byte(timing.contention(clock++));
  no_memory_.fill(0xFF);
  if (hardware.has_drives())
    disk_controller = std::make_unique<floppy::Upd765>(hardware.clock_rate());
  map_memory();
  schedule_frame();
}

inline int Board::bank_in(std::size_t page) const {
  static constexpr std::array<std::array<int, 4>, 4> all_ram_layouts{
      {{0, 1, 2, 3}, {4, 5, 6, 7}, {4, 5, 6, 3}, {4, 7, 6, 3}}};
  if ((state.port_1ffd & port_1ffd::all_ram) != 0)
    return all_ram_layouts[(state.port_1ffd & port_1ffd::ram_layout) / 2][page];
  if (page == 0) return no_bank;
  const int bank = page == 3 ? state.paging & paging::bank : banks_of_48k[page - 1];
  return hardware.model.has_bank(bank) ? bank : no_bank;
}

std::optional<int> Board::ram_bank_at(u16 address) const {
  const int bank = bank_in(address / bank_size);
  return bank != no_bank ? std::optional(bank) : std::nullopt;
}

int Board::rom_number() const {
  return flag_if((state.paging & paging::basic_rom) != 0, 1) |
         flag_if((state.port_1ffd & port_1ffd::high_rom) != 0, 2);
}

void Board::map_page(std::size_t page) {
  const ModelSpec& model = hardware.model;
  const auto origin_of = [&](const u8* bytes) {
    return std::bit_cast<std::uintptr_t>(bytes) - page * bank_size;
  };
  const int bank = bank_in(page);
  const bool has_ram = bank != no_bank;
  const bool is_shared = has_ram && bit(model.contended_banks, bank);
  const u8* const not_ram = page == 0 ? &rom_[rom_number() * bank_size] : no_memory_.data();
  const std::uintptr_t origin = origin_of(has_ram ? state.ram[bank].data() : not_ram);
  origins_[page] = origin;
  write_origins_[page] = has_ram ? origin : origin_of(lost_writes_.data());
  contended_[page] = is_shared;
  contended_when_idle_[page] = is_shared && model.timing.sharing == ula::Sharing::ula;
  free_origins_[page] = is_shared ? 0 : origin;
  free_write_origins_[page] = is_shared || bank == screen_bank() ? 0 : write_origins_[page];
  constexpr std::size_t parts = bank_size / longest_straight_code;
  std::fill_n(&code_origins_[page * parts], parts - 1, free_origins_[page]);
}

void Board::map_memory() {
  for (std::size_t page = 0; page < origins_.size(); ++page) map_page(page);
  screen_ = state.ram[screen_bank()].data();
}

void Board::draw_paper() {
  draw_past_writes();
  state.video.draw_paper_to(beam_clock(), screen(), *drawing_);
}

// The refresh address chooses bit 2 of the bank, and the screen in use bit 1 (measured by Weiv).
void Board::refresh(u16 address) {
  const int bank = (ram_bank_at(address).value_or(0) & 4) | (screen_bank() & 3);
  state.video.disturb(frame_clock(), low_byte(address),
                      std::span(state.ram[bank]).first<ula::screen_size>(), screen(), *drawing_);
}

void Board::set_paging(u8 latch) {
  if (!hardware.is_128k() || (state.paging & paging::locked) != 0) return;
  const int changes = state.paging ^ latch;
  if ((changes & paging::shadow_screen) != 0) draw_paper();
  look_up_contended_access();
  state.paging = latch;
  if ((changes & paging::shadow_screen) != 0) map_memory();
  if ((changes & paging::basic_rom) != 0) map_page(0);
  if ((changes & paging::bank) != 0) map_page(3);
  if (probe != nullptr) probe->note_paging();
}

void Board::set_port_1ffd(u8 latch) {
  constexpr u8 paging_bits = port_1ffd::all_ram | port_1ffd::ram_layout;
  if (!hardware.has_gate_array()) return;
  const int kept = flag_if((state.paging & paging::locked) != 0, paging_bits);
  look_up_contended_access();
  state.port_1ffd = low_byte((state.port_1ffd & kept) | (latch & ~kept));
  if (disk_controller) disk_controller->set_motors((latch & port_1ffd::disk_motor) != 0, state.now);
  map_memory();
  if (probe != nullptr) probe->note_paging();
}

void Board::look_up_contended_access() {
  ContendedAccess& access = state.contended_access;
  if (std::exchange(access.time_of_data, access.time) != access.time)
    access.data = read(access.address);
}

u8 Board::in(u16 port) {
  const u8 value = player != nullptr ? player->read_port() : read_devices(port);
  if (rzx_recorder != nullptr) rzx_recorder->note_read(value);
  return value;
}

u8 Board::read_devices(u16 port) {
  if (selects_ula(port)) return read_ula(port);
  if (selects_kempston(port)) return state.joystick;
  if (disk_controller && selects_disk_status(port)) return disk_controller->read_status(state.now);
  if (disk_controller && selects_disk_data(port)) return disk_controller->read_data(state.now);
  const bool selects_ay =
      selects_ay_address(port) || (hardware.has_gate_array() && selects_ay_data(port));
  if (hardware.has_ay && selects_ay) {
    if (const auto value = state.ay.read()) return *value;
  }
  if (port == ula::Ulaplus::data_port) {
    if (const auto value = state.video.ulaplus.read()) return *value;
  }
  if (hardware.has_mouse) {
    if (const auto value = state.mouse.read(port)) return *value;
  }
  const u8 floating = read_unattached(port);
  if (hardware.model.paging == Paging::sinclair && selects_paging(hardware, port))
    set_paging(floating);
  return floating;
}

u8 Board::read_unattached(u16 port) {
  if (hardware.model.timing.sharing == ula::Sharing::ula)
    return ula::floating_bus(hardware.timing(), frame_clock(), screen());
  const bool is_locked = (state.paging & paging::locked) != 0;
  return hardware.has_gate_array() && selects_printer(port) && !is_locked ? read_gate_array_bus()
                                                                          : 0xFF;
}

// The printer's port drives only bit 0, with BUSY. The rest is the last byte that came from or went
// to contended memory, for the screen or for the CPU (measured by Ast A. Moore and Hikaru).
u8 Board::read_gate_array_bus() {
  constexpr u8 printer_busy = 0x01;
  look_up_contended_access();
  const ula::Fetch fetch = ula::last_fetch(hardware.timing(), frame_clock());
  const bool is_from_cpu = state.contended_access.time >= state.frame_start + Ticks{fetch.clock};
  return (is_from_cpu ? state.contended_access.data : screen()[fetch.offset]) | printer_busy;
}

int Board::unheeded_reads() const {
  return state.ula_reads >= reads_worth_examining
             ? std::numeric_limits<int>::max()
             : static_cast<int>(reads_worth_examining - 1 - state.ula_reads);
}

u8 Board::read_ula(u16 port) {
  if (++state.ula_reads == reads_worth_examining && deck.tape() != nullptr) {
    state.scheduler.schedule(Event::examine_polling, state.now);
  }
  // The firmware reads for itself in its scan after each interrupt, and to test for BREAK.
  const bool is_routine = state.ula_reads <= ula::half_rows || (port & 0x7E00) == 0x7E00;
  if (state.cpu.pc >= bank_size || !is_routine) state.keys_polled_frame = state.frames;

  deck.run_to(state.now);
  // On the gate array's boards, nothing leads from the speaker back to EAR.
  return state.port.read(high_byte(port),
                         hardware.has_gate_array() ? deck.level().value_or(false) : deck.level());
}

void Board::out(u16 port, u8 value) {
  if (selects_ula(port)) write_ula(value);
  if (low_byte(port) == low_byte(ula::Ulaplus::data_port)) write_ulaplus(port, value);
  if (selects_paging(hardware, port)) set_paging(value);
  if (selects_port_1ffd(hardware, port)) set_port_1ffd(value);
  if (disk_controller && selects_disk_data(port)) disk_controller->write_data(value, state.now);
  if (hardware.has_ay && selects_ay_address(port)) state.ay.select(value);
  if (hardware.has_ay && selects_ay_data(port)) {
    state.ay.run_to(state.now, sound);
    state.ay.write(value, state.now, sound);
  }
}

void Board::write_ula(u8 value) {
  const u8 border = value & ula::border_bits;
  if (border != state.video.border()) {
    state.video.draw_border_to(beam_clock(), *drawing_);
    state.video.set_border(border);
  }
  const bool old_mic = state.port.mic();
  const bool old_speaker = state.port.speaker();
  state.port.write(value, state.now, sound);
  if (state.port.mic() != old_mic) recorder.edge(state.now, state.port.speaker() != old_speaker);
}

void Board::write_ulaplus(u16 port, u8 value) {
  if (!hardware.has_ulaplus) return;
  if (port == ula::Ulaplus::register_port) state.video.ulaplus.select(value);
  if (port != ula::Ulaplus::data_port) return;
  draw_past_writes();
  state.video.draw_to(beam_clock(), screen(), *drawing_);
  state.video.ulaplus.write(value);
}

int Board::beam_clock() const { return std::min(frame_clock(), hardware.timing().frame_length()); }

void Board::catch_up() {
  draw_past_writes();
  state.video.draw_to(beam_clock(), screen(), *drawing_);
  deck.run_to(state.now);
  if (hardware.has_ay) state.ay.run_to(state.now, sound);
  if (disk_controller) disk_controller->run_to(state.now);
}

bool Board::handle_events() {
  const i64 frames_before = state.frames;
  while (const auto event = state.scheduler.take_due(state.now)) {
    if (event == Event::frame_end) end_frame();
    if (event == Event::interrupt_end) state.interrupt = false;
    if (event == Event::examine_polling && is_reading_tape(*this)) {
      deck.run_to(state.now);
      deck.guest_listens();
    }
  }
  return state.frames != frames_before;
}

void Board::schedule_frame() {
  const ula::Timing timing = hardware.timing();
  state.interrupt = true;
  state.scheduler.schedule(Event::interrupt_end,
                           state.frame_start + Ticks{timing.interrupt_length});
  state.scheduler.schedule(Event::frame_end, state.frame_start + Ticks{timing.frame_length()});
}

void Board::end_frame() {
  catch_up();
  state.video.draw_rows_past_frame(*drawing_);
  std::swap(drawing_, last_frame_);
  drawing_->clear_codings();
  state.video.start_frame();
  state.frame_start += Ticks{hardware.timing().frame_length()};
  ++state.frames;
  state.ula_reads = 0;
  state.mouse.end_frame();
  deck.end_frame();
  recorder.run_to(state.now);
  schedule_frame();
}

void Board::start_at(int clock) {
  state.now = Time{clock};
  handle_events();
  catch_up();
}

void Board::move_beam_to(int clock) {
  state.frame_start = state.now - Ticks{clock};
  state.scheduler.schedule(Event::frame_end,
                           state.frame_start + Ticks{hardware.timing().frame_length()});
}

void Board::reset() {
  if (player != nullptr) player->stop();
  state.cpu.reset();
  state.video.ulaplus = {};
  state.ay.reset(state.now, sound);
  if (disk_controller) disk_controller->reset(state.now);
  look_up_contended_access();
  state.paging = state.port_1ffd = 0;
  map_memory();
}

void Board::fields(StateVisitor& visit) {
  visit("now", state.now);
  visit("frame_start", state.frame_start);
  visit("frames", state.frames, state.now.count);
  visit("scheduler", state.scheduler);
  visit("interrupt", state.interrupt);
  if (hardware.is_late) visit("last_fetch", state.last_fetch);
  visit("cpu", state.cpu);
  visit("video", state.video);
  visit("port", state.port);
  if (hardware.has_ay) visit("ay", state.ay);
  visit("paging", state.paging, hardware.is_128k() ? 0xFF : 0);
  if (hardware.has_gate_array()) {
    visit("port_1ffd", state.port_1ffd);
    visit("contended_access", state.contended_access);
  }
  visit("joystick", state.joystick);
  visit.since_version(2, [&] { visit("mouse", state.mouse); });
  visit("ula_reads", state.ula_reads);
  visit("keys_polled_frame", state.keys_polled_frame);
  visit("ram", state.ram);
  visit("deck", deck);
  if (disk_controller) visit("disk_controller", *disk_controller);
  map_memory();

  const Ticks frame{hardware.timing().frame_length()};
  if (!is_within_frame(state.now, state.frame_start, frame) ||
      state.scheduler.deadline(Event::frame_end) != state.frame_start + frame ||
      deck.now() != state.now || (hardware.has_ay && !state.ay.is_caught_up(state.now)) ||
      (disk_controller && !disk_controller->is_caught_up(state.now))) {
    throw bad_input("the machine's clocks disagree");
  }
}

void Board::output_fields(StateVisitor& visit) {
  visit.memory("drawing", drawing_->pixels_to_change());
  visit.memory("last_frame", last_frame_->pixels_to_change());
  visit.since_version(2, [&] {
    visit.memory("drawing_codings", drawing_->codings_to_change());
    visit.memory("last_frame_codings", last_frame_->codings_to_change());
    // OpenSE BASIC sets it up at each start. Here that leaves the hash as it is without one.
    visit("ulaplus", state.video.ulaplus);
  });
  visit("sound", sound);
  visit("recorder", recorder);
}

}  // namespace tricycle::spectrum
