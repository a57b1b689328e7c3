#include "machines/mc10/run.hpp"

#include "cores/m6803/m6803.hpp"
#include "cores/m6803/run.hpp"
#include "machines/mc10/bus.hpp"

namespace tricycle::mc10 {
namespace {

/// For lock-step, for a debugger's log, and for any step that is not an ordinary instruction.
class CarefulBus {
 public:
  CarefulBus(Board& board, Pace pace) : board_(board), pace_(pace) {}

  [[gnu::noinline]] u8 read(u16 address) {
    advance();
    const u8 data = board_.read(address, board_.state.now, board_.state.cpu.pc);
    // The program counter has just stepped past a byte of the instruction.
    const bool is_fetch = low_word(address + 1) == board_.state.cpu.pc;
    note(is_fetch ? Kind::fetch : Kind::read, address, data);
    return data;
  }

  [[gnu::noinline]] void write(u16 address, u8 data) {
    advance();
    board_.write(address, data, board_.state.now);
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

/// Runs ordinary instructions, up to `until` or the next deadline.
template <bool digests>
[[TRICYCLE_FLATTEN]] void run_lazily(Board& board, Time until) {
  m6803::run(board.state.cpu, Bus<digests>(board, until)).finish();
}

}  // namespace

bool run(Board& board, Pace pace, Time until, const Condition& stop) {
  State& state = board.state;
  bool stopped = false;
  bool frame_ended = false;
  while (state.now < until && !stopped && !frame_ended) {
    const Time start = state.now;
    if (pace == Pace::lazy && board.log == nullptr) {
      const Time next_look = stop ? start + Ticks{1} : until;
      board.digest == nullptr ? run_lazily<false>(board, next_look)
                              : run_lazily<true>(board, next_look);
    }
    if (state.now == start) m6803::M6803(state.cpu, CarefulBus(board, pace)).step();
    frame_ended = state.now >= state.scheduler.next() && board.handle_events();
    stopped = stop && stop();
  }
  board.catch_up();
  return stopped;
}

}  // namespace tricycle::mc10
