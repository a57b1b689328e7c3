#include "machines/mc10/run.hpp"

#include "cores/m6803/m6803.hpp"

namespace tricycle::mc10 {
namespace {

/// The video chip fetches while E is low and the CPU while it is high, so the CPU never waits.
class Bus {
 public:
  explicit Bus(Board& board) : board_(board) {}

  [[gnu::always_inline]] u8 read(u16 address) {
    board_.state.now += cpu_cycle;
    return board_.read(address);
  }

  void write(u16 address, u8 data) {
    board_.state.now += cpu_cycle;
    board_.write(address, data);
  }

  [[nodiscard]] m6803::Vector interrupt() const { return board_.interrupt(); }

 private:
  Board& board_;
};

/// For lock-step, and for a debugger's log.
class CarefulBus {
 public:
  CarefulBus(Board& board, Pace pace) : board_(board), pace_(pace) {}

  [[gnu::noinline]] u8 read(u16 address) {
    advance();
    const u8 data = board_.read(address);
    // The program counter has just stepped past a byte of the instruction.
    const bool is_fetch = low_word(address + 1) == board_.state.cpu.pc;
    note(is_fetch ? Kind::fetch : Kind::read, address, data);
    return data;
  }

  [[gnu::noinline]] void write(u16 address, u8 data) {
    advance();
    board_.write(address, data);
    note(Kind::write, address, data);
  }

  [[nodiscard]] m6803::Vector interrupt() const { return board_.interrupt(); }

  void note_vector(m6803::Vector vector) const {
    if (board_.log == nullptr || vector == m6803::Vector::reset) return;
    board_.log->push_back({.start = board_.state.now,
                           .kind = vector == m6803::Vector::swi ? Kind::exception : Kind::interrupt,
                           .data = static_cast<u16>(vector)});
  }

 private:
  using Kind = BusCycle::Kind;

  void advance() {
    board_.state.now += cpu_cycle;
    if (pace_ == Pace::lockstep) board_.catch_up();
  }

  void note(Kind kind, u16 address, u8 data) const {
    if (board_.digest != nullptr)
      board_.digest->add(board_.state.now, access_of(kind), address, data);
    if (board_.log == nullptr) return;
    board_.log->push_back({board_.state.now - cpu_cycle, address == 0xFFFF ? Kind::idle : kind, 1,
                           data, address, cpu_cycle.count});
  }

  Board& board_;
  Pace pace_;
};

template <class AnyBus>
bool run_on(AnyBus bus, Board& board, Time until, const Condition& stop) {
  State& state = board.state;
  m6803::M6803 cpu(state.cpu, bus);
  const Time next_look = stop ? Time{} : until;  // `stop` is asked after every instruction
  while (state.now < until) {
    do {
      cpu.step();
    } while (state.now < next_look && state.now < state.scheduler.next());
    const bool frame_ended = state.now >= state.scheduler.next() && board.handle_events();
    if (stop && stop()) return true;
    if (frame_ended) break;
  }
  return false;
}

}  // namespace

bool run(Board& board, Pace pace, Time until, const Condition& stop) {
  const bool stopped = pace == Pace::lazy && board.log == nullptr && board.digest == nullptr
                           ? run_on(Bus(board), board, until, stop)
                           : run_on(CarefulBus(board, pace), board, until, stop);
  board.catch_up();
  return stopped;
}

}  // namespace tricycle::mc10
