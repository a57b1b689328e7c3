#include "families/amiga/hardware/run.hpp"

#include "cores/m68000/m68000.hpp"
#include "families/amiga/hardware/run_loop.hpp"

namespace tricycle::amiga {
namespace {

using m68000::Space;

class Bus {
 public:
  Bus(Board& board, DosMonitor& monitor)
      : board_(board),
        monitor_(monitor),
        digest_(board.digest),
        wires_(board.wires()),
        is_probed_(board.log() != nullptr || digest_ != nullptr || wires_ != nullptr) {}

  [[gnu::always_inline]] u16 read_word(u32 address, Space space) { return read<2>(address, space); }
  [[gnu::always_inline]] u8 read_byte(u32 address, Space space) {
    return low_byte(read<1>(address, space));
  }
  [[gnu::always_inline]] void write_word(u32 address, u16 data, Space /*space*/) {
    write<2>(address, data);
  }
  [[gnu::always_inline]] void write_byte(u32 address, u8 data, Space /*space*/) {
    write<1>(address, data);
  }

  [[gnu::always_inline]] bool fetch_at_once(u32 address, u16& data) {
    if (!board_.read_at_once(address, data)) return false;
    digest(Kind::fetch, address, data);
    return true;
  }

  [[gnu::always_inline]] bool read_at_once(u32 address, int size, u16& data) {
    if (trips(Kind::read, address, size) || !board_.read_at_once(address & ~1U, data)) return false;
    data = part_of(data, address, size);
    digest(Kind::read, address, data);
    return true;
  }

  [[gnu::always_inline]] bool write_at_once(u32 address, int size, u16 data) {
    if (trips(Kind::write, address, size) ||
        !board_.write_at_once(address & ~1U, data, lanes_of(address, size))) {
      return false;
    }
    board_.stamps.note(address, size);
    digest(Kind::write, address, data);
    return true;
  }

  [[gnu::always_inline]] bool interrupt_level_at_once(int& level) const {
    level = board_.chipset.interrupt_level();
    return board_.now <= board_.wake();
  }

  void idle(int clocks) { board_.now += Ticks{clocks}; }
  [[gnu::always_inline]] int interrupt_level() { return board_.interrupt_level(); }

  u8 acknowledge(int level) {
    mark_response(board_, Kind::interrupt, level);
    board_.now += bus_cycle;
    return board_.interrupt_vector(level);
  }

  void reset_devices() {
    board_.has_only_looked = false;
    board_.reset_devices();
    monitor_.note_reset();
  }

  void note_exception(int vector) {
    mark_response(board_, Kind::exception, vector);
    monitor_.note_exception(vector);
    board_.next_look = board_.now;
  }

  void note_jump(u32 target) {
    if (monitor_.note_jump(target)) [[unlikely]]
      board_.next_look = board_.now;
  }

 private:
  using Kind = BusCycle::Kind;

  /// The part of the data bus that a cycle of `size` bytes reads.
  static u16 part_of(u16 both, u32 address, int size) {
    if (size == 2) return both;
    return bit(address, 0) ? low_byte(both) : high_byte(both);
  }

  static Lanes lanes_of(u32 address, int size) {
    if (size == 2) return Lanes::both;
    return bit(address, 0) ? Lanes::lower : Lanes::upper;
  }

  template <int size>
  static u16 on_both_halves(u16 data) {
    return size == 2 ? data : word(low_byte(data), low_byte(data));
  }

  template <int size>
  [[gnu::always_inline]] u16 read(u32 address, Space space) {
    if (is_probed_) [[unlikely]]
      return read_for_probe<size>(address, space);
    return part_of(board_.read(address & ~1U), address, size);
  }

  template <int size>
  [[gnu::always_inline]] void write(u32 address, u16 data) {
    board_.stamps.note(address, size);
    if (is_probed_) [[unlikely]]
      return write_for_probe<size>(address, data);
    board_.write(address & ~1U, on_both_halves<size>(data), lanes_of(address, size));
  }

  [[nodiscard, gnu::always_inline]] bool trips(Kind kind, u32 address, int size) const {
    if (wires_ == nullptr) [[likely]]
      return false;
    return wires_->touches(kind, address, size);
  }

  [[gnu::always_inline]] void digest(Kind kind, u32 address, u16 data) {
    if (digest_ != nullptr) [[unlikely]]
      digest_->add(board_.now, access_of(kind), address, data);
  }

  // Operands that are relative to PC are in program space too.
  [[nodiscard, gnu::always_inline]] Kind kind_of_read(u32 address, Space space) const {
    const bool is_program = space == Space::user_program || space == Space::supervisor_program;
    return is_program && address == (board_.cpu.pc & 0xFF'FFFF) ? Kind::fetch : Kind::read;
  }

  template <int size>
  [[gnu::always_inline]] void watch(Kind kind, u32 address, u16 data) {
    digest(kind, address, data);
    if (wires_ != nullptr) wires_->note(kind, address, size);
  }

  template <int size>
  [[gnu::noinline]] u16 read_for_probe(u32 address, Space space) {
    const Time start = board_.now;
    const u16 data = part_of(board_.read(address & ~1U), address, size);
    watch<size>(kind_of_read(address, space), address, data);
    if (board_.log() != nullptr) note(start, kind_of_read(address, space), address, size, data);
    return data;
  }

  template <int size>
  [[gnu::noinline]] void write_for_probe(u32 address, u16 data) {
    const Time start = board_.now;
    board_.write(address & ~1U, on_both_halves<size>(data), lanes_of(address, size));
    watch<size>(Kind::write, address, data);
    if (board_.log() != nullptr) note(start, Kind::write, address, size, data);
  }

  [[gnu::noinline]] void note(Time start, Kind kind, u32 address, u8 size, u16 data) {
    board_.run_chips();  // so that DMA comes in its place
    const auto length = static_cast<i32>((board_.now - start).count);
    board_.log()->push_back(
        {start, kind, size, data, address, length, length - static_cast<i32>(bus_cycle.count)});
  }

  Board& board_;
  DosMonitor& monitor_;
  BusDigest* digest_;
  Tripwires* wires_;
  bool is_probed_;
};

class Driver68000 {
 public:
  Driver68000(Board& board, DosMonitor& monitor)
      : board_(board), cpu_(board.cpu, Bus(board, monitor)) {}

  [[nodiscard]] Time time() const { return board_.now; }
  void hold() { board_.hold_cpu(); }

  void run(auto may_go_on) {
    cpu_.run([&board = board_, may_go_on] {
      return board.now < board.next_look && may_go_on(board.cpu.instruction_address());
    });
  }

  /// Skips the turns of STOP in which it could not find a new interrupt.
  void sleep() {
    if (board_.cpu.is_stopped() && board_.cpu.supervisor && is_left_in_peace()) [[unlikely]]
      skip_turns(Ticks{4}, std::min({board_.wake(), board_.next_look, board_.unwired_until()}));
  }

  /// Runs a few steps. If they have changed nothing but the time, they will do the same again until
  /// an interrupt comes, and those turns are skipped.
  void try_to_skip() {
    constexpr int longest_loop = 8;  // instructions
    const m68000::Registers before = board_.cpu;
    const Time start = board_.now;
    board_.has_only_looked = true;
    int steps = 0;
    run([&](u32 /*pc*/) { return board_.cpu.pc != before.pc && ++steps < longest_loop; });
    if (board_.has_only_looked && board_.cpu == before && is_left_in_peace() &&
        board_.now < board_.next_look) {
      skip_turns(board_.now - start, board_.run_chips_ahead());
    }
  }

 private:
  [[nodiscard]] bool is_left_in_peace() const {
    const m68000::Registers& cpu = board_.cpu;
    const int level = board_.chipset.interrupt_level();
    return !cpu.interrupt_pending && !cpu.trace_pending && level == cpu.ipl &&
           level <= cpu.interrupt_mask;
  }

  void skip_turns(Ticks turn, Time end) {
    if (end > board_.now) board_.now += turn * ((end - board_.now) / turn);
  }

  Board& board_;
  m68000::M68000<Bus> cpu_;
};

}  // namespace

bool run(Board& board, DosMonitor& monitor, Time until, const Condition& stop) {
  monitor.will_run();
  board.run_chips();  // for a wake() that knows what the host has done since the last run
  const bool stopped = board.design == Design::a500
                           ? run_frame<Driver68000>(board, monitor, until, stop)
                           : run_68020(board, monitor, until, stop);
  board.catch_up();
  return stopped;
}

}  // namespace tricycle::amiga
