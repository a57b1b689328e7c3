#include "families/amiga/hardware/board.hpp"

#include "families/amiga/firmware.hpp"

namespace tricycle::amiga {
namespace {

constexpr std::size_t page_size = 0x10000;
// As Copperline's authors read on an A500.
constexpr u8 empty_clock_socket = 0x40;

constexpr int cia_register(u32 address) { return static_cast<int>(address >> 8 & 15); }
constexpr bool selects_cia_a(u32 address) { return !bit(address, 12); }
constexpr bool selects_cia_b(u32 address) { return !bit(address, 13); }

}  // namespace

Board::Board(const Fitting& fitting, Roms roms, Pace pace)
    : chip_ram_(fitting.chip_ram),
      slow_ram_(fitting.slow_ram),
      design(fitting.design),
      outputs{Monitor(design == Design::a1200)},
      chipset({fitting.agnus(), fitting.ntsc, pace == Pace::lockstep}, chip_ram_, outputs),
      peripherals(chipset, fitting.drives),
      support(roms, now),
      fast_ram_(fitting.fast_ram),
      pace_(pace),
      rom_(roms.main.begin(), roms.main.end()),
      extended_rom_(roms.extended.begin(), roms.extended.end()) {
  if (support.is_fitted()) switch_off_memory_checker(rom_);
  set_wires(nullptr);
  chipset.on_beam_moved = [this] { next_look = now; };
  map_memory();
  catch_up();
}

void Board::map_memory() {
  const auto map = [&](std::size_t first, std::size_t end, Area area, std::span<u8> bytes = {}) {
    for (std::size_t page = first; page < end; ++page) {
      pages_[page] = {area,
                      bytes.empty() ? nullptr : &bytes[(page - first) * page_size % bytes.size()]};
    }
  };
  map(0x00, 0x100, Area::nothing);
  map(0x00, 0x20, Area::shared_ram, chip_ram_);
  if (has_overlay()) map(0x00, 0x08, Area::rom, rom_);
  if (const std::size_t first = fast_ram_.first_page(); first >= 0x20) {
    const std::size_t end = first + fast_ram_.bytes.size() / page_size;
    map(first, std::min<std::size_t>(end, 0xA0), Area::fast_ram, fast_ram_.bytes);
  }
  if (design == Design::a500) {
    map(0xA0, 0xC0, Area::cias);
    map(0xC0, 0xDC, Area::custom);
    map(0xDC, 0xDD, Area::no_clock);
    map(0xDE, 0xDF, Area::custom);
  } else {
    map(0xBF, 0xC0, Area::cias);
    map(0xDA, 0xDB, Area::gayle);
    map(0xDE, 0xDF, Area::gayle);
  }
  map(0xC0, 0xC0 + slow_ram_.size() / page_size, Area::shared_ram, slow_ram_);
  map(0xDF, 0xE0, Area::custom);
  map(0xE0, 0xE8, Area::rom, extended_rom_.empty() ? rom_ : extended_rom_);
  if (fast_ram_.awaits_address()) map(0xE8, 0xE9, Area::configuration);
  if (support.is_fitted()) {
    constexpr std::size_t first = SupportBoard::rom_page;
    map(first, first + support.rom.size() / page_size, Area::rom, support.rom);
    map(SupportBoard::port_page, SupportBoard::port_page + 1, Area::report);
    map(SupportBoard::ram_page, SupportBoard::ram_page + 1, Area::fast_ram, support.ram);
  }
  map(0xF8, 0x100, Area::rom, rom_);

  for (std::size_t number = 0; number < pages_.size(); ++number) {
    const Page& page = pages_[number];
    readable_[number] = log() == nullptr && page.area <= Area::fast_ram ? page.bytes : nullptr;
    writable_[number] = log() == nullptr && page.area == Area::fast_ram ? page.bytes : nullptr;
  }
}

void Board::set_log(BusLog* log) {
  chipset.set_log(log);
  plan_wake();
  map_memory();
}

void Board::set_wires(Tripwires* wires) {
  wires_ = wires;
  const bool is_in_reach_of_dma = wires != nullptr && wires->has_write_below(chip_ram_area);
  chipset.watch_writes(&stamps, is_in_reach_of_dma ? wires : nullptr);
}

// ---- Time

void Board::plan_wake() {
  wake_ = std::min(chipset.wake(), peripherals.next_event());
  quiet_until_ = chipset.is_quiet() ? wake_ : Time{};
}

void Board::run_chips() {
  while (pace_ == Pace::lockstep && chipset.now() < now) {
    chipset.run_to(chipset.now() + slot_length);
    peripherals.handle_events();
    peripherals.catch_up();
  }
  while (peripherals.next_event() <= now) {
    chipset.run_to(peripherals.next_event());
    peripherals.handle_events();
  }
  chipset.run_to(now);
  plan_wake();
}

Time Board::run_chips_ahead() {
  while (peripherals.next_event() < next_look && chipset.run_ahead_to(peripherals.next_event()))
    peripherals.handle_events();
  if (peripherals.next_event() >= next_look) chipset.run_ahead_to(next_look - slot_length);
  plan_wake();
  return chipset.now();
}

void Board::catch_up() {
  run_chips();
  peripherals.catch_up();
  chipset.catch_up();
  plan_wake();
}

// The CPU puts out its address for two clocks, and then needs a slot.
inline void Board::take_slot() {
  now += slot_length;
  if (now >= wake_ || !chipset.run_calm_slots(now, wake_)) wait_for_slot();
}

inline bool Board::wait_for_slot_until(Time limit) {
  while (!chipset.run_to_free_slot(now, std::min(limit, peripherals.next_event()))) {
    peripherals.handle_events();
    if (chipset.now() >= limit) return false;
  }
  return true;
}

// A run ends only between instructions, and the 8372A's largest blit can keep the CPU off the bus
// for three minutes. So under a blit that is too long to be of any use, the instruction is let
// through, and the CPU waits after it instead.
[[gnu::noinline]] void Board::wait_for_slot() {
  constexpr int longest_useful_blit = 1 << 18;  // in words: half of chip RAM, to the other half
  constexpr Ticks two_lines = slot_length * (2 * longest_line);  // further than any `wake_`
  if (pace_ == Pace::lockstep) run_chips();
  chipset.hold_level(now);
  for (Time limit = now + two_lines; !wait_for_slot_until(limit); limit += two_lines) {
    if (chipset.words_without_cpu() <= longest_useful_blit) continue;
    chipset.suspend_blitter_priority(true);
    wait_for_slot_until(Time::never());
    chipset.suspend_blitter_priority(false);
    is_cpu_held_ = true;
    next_look = now;
    break;
  }
  chipset.release_level();
}

void Board::hold_cpu() {
  run_chips();
  now += slot_length * std::clamp(chipset.words_without_cpu(), 1, short_line);
  run_chips();
  is_cpu_held_ = chipset.words_without_cpu() > 0;
}

inline void Board::end_slot() {
  chipset.end_slot();
  now = chipset.now();
  if (now <= wake_) return;
  if (peripherals.next_event() <= now) peripherals.handle_events();
  plan_wake();
}

// A CIA is reached through VPA: the cycle ends with a cycle of E, and takes at least ten clocks.
void Board::wait_for_e() {
  now = Time{} + e_cycle * ((now + e_cycle * 2 - Ticks{1} - Time{}) / e_cycle);
  run_chips();
}

// ---- Reading

u16 Board::read(u32 address) {
  has_only_looked = false;
  const Page& page = pages_[address >> 16];
  return page.area == Area::shared_ram ? read_in_slot(page.at(address)) : read_elsewhere(address);
}

u32 Board::read_longword(u32 address) {
  const u8* const bytes = page_of(address).at(address);
  if (!take_quiet_slot()) read_in_slot(bytes);
  bus_value_ = ChipRam::word_at(bytes);
  return longword_at(bytes);
}

[[gnu::noinline]] u16 Board::read_elsewhere(u32 address) {
  const auto [area, bytes] = pages_[address >> 16];
  if (area <= Area::fast_ram) return read_directly(bytes, address);
  if (area == Area::custom) return read_custom(address & reg::last);
  if (area == Area::cias) return read_cias(address);
  now += bus_cycle;
  if (area == Area::gayle) return word(gayle_.read(address), 0);
  if (area == Area::nothing) return floating_word();
  if (area == Area::no_clock) return word(high_byte(floating_word()), empty_clock_socket);
  return word(peek(address), peek(address + 1));
}

// Toni Wilen's finding on an A500: the last word fetched, but 0 if that came from the ROM.
u16 Board::floating_word() const {
  const bool is_from_rom = pages_[cpu.irc_address() >> 16 & 0xFF].area == Area::rom;
  return design == Design::a500 && !is_from_rom ? cpu.irc : 0;
}

// Gary does not ask for an autovector, with its wait for E. He lets the ROM answer in an ordinary
// cycle, so a ROM ends with a word for each level. One that lacks them gets the usual numbers.
u8 Board::interrupt_vector(int level) const {
  constexpr int spurious_vector = 24;
  const u16 entry = ChipRam::word_at(&rom_[rom_.size() - 16 + 2 * static_cast<std::size_t>(level)]);
  return low_byte(within(entry, spurious_vector, 0xFF) ? entry : spurious_vector + level);
}

[[gnu::noinline]] u16 Board::read_in_slot(const u8* bytes) {
  take_slot();
  bus_value_ = ChipRam::word_at(bytes);
  end_slot();
  return bus_value_;
}

// The chips have no read line. Reading a register that is for writing writes what is on the bus.
// The CPU of an A500 then gets all ones, except from BLTDDAT (Toni Wilen).
inline u16 Board::read_custom(u16 address) {
  take_slot();
  const std::optional<u16> value = chipset.read(address);
  if (!value) chipset.write(address, bus_value_);
  end_slot();
  if (value) return bus_value_ = *value;
  plan_wake();
  return design == Design::a500 && address != reg::bltddat ? 0xFFFF : bus_value_;
}

u16 Board::read_cias(u32 address) {
  wait_for_e();
  const int number = cia_register(address);
  const u8 high = selects_cia_b(address) ? peripherals.read(Peripherals::cia_b, number) : 0xFF;
  const u8 low = selects_cia_a(address) ? peripherals.read(Peripherals::cia_a, number) : 0xFF;
  plan_wake();
  return word(high, low);
}

u8 Board::peek(u32 address) const {
  const Page& page = pages_[address >> 16 & 0xFF];
  const bool is_odd = bit(address, 0);
  if (page.bytes != nullptr) return *page.at(address);
  if (page.area == Area::configuration)
    return is_odd ? 0 : fast_ram_.read_configuration(low_byte(address));
  if (page.area == Area::gayle) return is_odd ? 0 : gayle_.peek(address);
  if (page.area == Area::no_clock) return is_odd ? empty_clock_socket : 0;
  if (page.area == Area::cias) {
    if (!(is_odd ? selects_cia_a(address) : selects_cia_b(address))) return 0xFF;
    return peripherals.peek(is_odd ? Peripherals::cia_a : Peripherals::cia_b,
                            cia_register(address));
  }
  const u16 value =
      page.area == Area::custom ? chipset.peek(address & reg::last).value_or(bus_value_) : 0;
  return is_odd ? low_byte(value) : high_byte(value);
}

u32 Board::usual_address(u32 address) const {
  const Area area = pages_[address >> 16 & 0xFF].area;
  if (area == Area::custom) return custom_base + (address & 0x1FF);
  const bool is_chip_ram = area == Area::shared_ram && address < 0xC0'0000;
  return is_chip_ram ? address & static_cast<u32>(chip_ram_.size() - 1) : address;
}

// ---- Writing

void Board::write(u32 address, u16 value, Lanes lanes) {
  const Page& page = pages_[address >> 16];
  page.area == Area::shared_ram ? write_in_slot(address, value, lanes)
                                : write_elsewhere(address, value, lanes);
}

void Board::write_in_longword(u32 address, int size, u32 data) {
  u8* const bytes = page_of(address).at(address);
  const u32 last = address + size - 1;
  if (now < quiet_until_ && !chipset.may_fetch(address) && !chipset.may_fetch(last) &&
      take_quiet_slot()) {
    return put_bytes(bytes, size, data);
  }
  take_slot();
  chipset.before_write(address);
  chipset.before_write(last);
  put_bytes(bytes, size, data);
  end_slot();
}

[[gnu::noinline]] void Board::write_elsewhere(u32 address, u16 value, Lanes lanes) {
  const Page& page = pages_[address >> 16];
  if (page.area == Area::fast_ram) return write_directly(page.bytes, address, value, lanes);
  if (page.area == Area::custom) {
    take_slot();
    chipset.write(address & reg::last, value);
    end_slot();
  } else if (page.area == Area::cias) {
    wait_for_e();
    write_cias(address, value);
  } else {
    now += bus_cycle;
    if (page.area == Area::report) support.write_port(low_word(address), high_byte(value));
    if (page.area == Area::gayle) gayle_.write(address, high_byte(value));
    if (page.area != Area::configuration) return;
    fast_ram_.write_configuration(low_byte(address), high_byte(value));
    map_memory();
  }
  plan_wake();
}

[[gnu::noinline]] void Board::write_in_slot(u32 address, u16 value, Lanes lanes) {
  take_slot();
  chipset.before_write(address);
  store(pages_[address >> 16].at(address), value, lanes);
  end_slot();
}

void Board::write_cias(u32 address, u16 value) {
  const bool had_overlay = has_overlay();
  gayle_.overlay = false;
  const int number = cia_register(address);
  if (selects_cia_a(address)) peripherals.write(Peripherals::cia_a, number, low_byte(value));
  if (selects_cia_b(address)) peripherals.write(Peripherals::cia_b, number, high_byte(value));
  if (has_overlay() != had_overlay) map_memory();
}

bool Board::poke(u32 address, u8 value) {
  const Page& page = pages_[address >> 16 & 0xFF];
  const bool is_ram = page.area == Area::shared_ram || page.area == Area::fast_ram;
  if (!is_ram) return false;
  *page.at(address) = value;
  forget_prefetched(address, value);
  return true;
}

// Whoever changes an instruction means the new one to run, and not one that the CPU has kept.
void Board::forget_prefetched(u32 address, u8 value) {
  const u32 next = design == Design::a500 ? cpu.pc - 4 : ec020.pc;
  const u32 ahead = usual_address(address & 0xFF'FFFF) - usual_address(next & 0xFF'FFFF);
  if (design == Design::a1200) {
    ec020.cache.clear_entry(address);
    if (ahead < sizeof ec020.pipe) ec020.is_pipe_filled = false;
  } else if (ahead < 4 && cpu.activity == m68000::Activity::running) {
    u16& queued = ahead < 2 ? cpu.ir : cpu.irc;
    queued = bit(ahead, 0) ? word(high_byte(queued), value) : word(value, low_byte(queued));
  }
}

// ---- The whole

void Board::reset_devices() {
  run_chips();
  chipset.reset();
  peripherals.reset();
  fast_ram_.reset();
  gayle_ = {};
  plan_wake();
  map_memory();
}

bool Board::is_ec020_in_step() const {
  constexpr i64 furthest = 256;
  const i64 clock = now.count * ec020_clocks_per_tick;
  return ec020.clock <= clock && ec020.clock > clock - furthest &&
         std::max(ec020.bus_free_at, ec020.prefetched_at) < clock + furthest;
}

void Board::fields(StateVisitor& visit) {
  design == Design::a500 ? visit("cpu", cpu) : visit("cpu", ec020);
  visit("chipset", chipset);
  visit("peripherals", peripherals);
  visit("bus_value", bus_value_);
  visit.since_version(2, [&] { visit("cpu_held", is_cpu_held_); });
  visit.memory("chip_ram", chip_ram_);
  visit.memory("slow_ram", slow_ram_);
  visit("fast_ram", fast_ram_);
  if (design == Design::a1200) visit("gayle", gayle_);
  if (support.is_fitted()) visit("support", support);
  now = chipset.now();
  wake_ = quiet_until_ = Time{};
  if (!chipset.is_in_step() || !peripherals.is_in_step() ||
      (design == Design::a1200 && !is_ec020_in_step())) {
    throw bad_input("damaged: its chips do not agree on the time");
  }
  map_memory();
}

}  // namespace tricycle::amiga
