#include "machines/amiga/run.hpp"

#include "cores/m68000/m68000.hpp"

namespace tricycle::amiga {
namespace {

using m68000::Space;

class Bus {
 public:
  explicit Bus(Board& board)
      : board_(board), is_probed_(board.log != nullptr || board.digest != nullptr) {}

  [[gnu::always_inline]] u16 read_word(u32 address, Space space) {
    if (is_probed_) [[unlikely]]
      return read_for_probe(address, 2, space);
    return board_.read(address);
  }

  u8 read_byte(u32 address, Space space) {
    if (is_probed_) [[unlikely]]
      return low_byte(read_for_probe(address, 1, space));
    return half_at(address, board_.read(address & ~1U));
  }

  void write_word(u32 address, u16 data, Space /*space*/) {
    const Time start = board_.now;
    board_.write(address, data, Lanes::both);
    if (is_probed_) [[unlikely]]
      note(start, Kind::write, address, 2, data);
  }

  void write_byte(u32 address, u8 data, Space /*space*/) {
    const Time start = board_.now;
    board_.write(address & ~1U, word(data, data), bit(address, 0) ? Lanes::lower : Lanes::upper);
    if (is_probed_) [[unlikely]]
      note(start, Kind::write, address, 1, data);
  }

  void idle(int clocks) { board_.now += Ticks{clocks}; }
  [[gnu::always_inline]] int interrupt_level() { return board_.interrupt_level(); }

  /// Gary does not ask for an autovector, with its wait for E. He lets the ROM answer in an
  /// ordinary cycle, and every ROM ends with the autovectors' numbers for that purpose.
  u8 acknowledge(int level) {
    constexpr int spurious_vector = 24;
    mark(Kind::interrupt, level);
    board_.now += bus_cycle;
    return low_byte(spurious_vector + level);
  }

  void reset_devices() { board_.reset_devices(); }

  void note_exception(int vector) { mark(Kind::exception, vector); }

 private:
  using Kind = BusCycle::Kind;

  static u8 half_at(u32 address, u16 both) {
    return bit(address, 0) ? low_byte(both) : high_byte(both);
  }

  [[gnu::noinline]] u16 read_for_probe(u32 address, u8 size, Space space) {
    const Time start = board_.now;
    const u16 both = board_.read(address & ~1U);
    const u16 data = size == 2 ? both : half_at(address, both);
    const bool is_program = space == Space::user_program || space == Space::supervisor_program;
    // Operands that are relative to PC are in program space too.
    note(start, is_program && address == (board_.cpu.pc & 0xFF'FFFF) ? Kind::fetch : Kind::read,
         address, size, data);
    return data;
  }

  [[gnu::noinline]] void note(Time start, Kind kind, u32 address, u8 size, u16 data) {
    if (board_.digest != nullptr) board_.digest->add(board_.now, access_of(kind), address, data);
    if (board_.log == nullptr) return;
    board_.run_chips();  // so that DMA comes in its place
    const auto length = static_cast<i32>((board_.now - start).count);
    board_.log->push_back(
        {start, kind, size, data, address, length, length - static_cast<i32>(bus_cycle.count)});
  }

  void mark(Kind kind, int number) {
    if (board_.log != nullptr)
      board_.log->push_back({.start = board_.now, .kind = kind, .data = low_word(number)});
  }

  Board& board_;
  bool is_probed_;
};

/// Skips the turns of STOP in which it could not find a new interrupt.
void sleep(Board& board, Time until) {
  constexpr Ticks turn{4};
  const m68000::Registers& cpu = board.cpu;
  const bool would_wake = cpu.interrupt_pending || cpu.trace_pending || !cpu.supervisor ||
                          board.chipset.interrupt_level() > cpu.interrupt_mask ||
                          board.chipset.interrupt_level() != cpu.ipl;
  const Time end = std::min(board.wake(), until);
  if (!would_wake && end > board.now) board.now += turn * ((end - board.now) / turn);
}

bool run_cpu(Board& board, Time until, const Condition& stop) {
  m68000::M68000 cpu(board.cpu, Bus(board));
  const i64 frames = board.chipset.frames();
  while (board.now < until) {
    cpu.step();
    if (board.now > board.wake()) board.run_chips();
    if (stop) {
      board.catch_up();
      if (stop()) return true;
    }
    if (board.chipset.frames() != frames) break;
    if (board.cpu.is_stopped() && !stop) sleep(board, until);
  }
  return false;
}

}  // namespace

bool run(Board& board, Time until, const Condition& stop) {
  board.run_chips();  // for a wake() that knows what the host has done since the last run
  const bool stopped = run_cpu(board, until, stop);
  board.catch_up();
  return stopped;
}

}  // namespace tricycle::amiga
