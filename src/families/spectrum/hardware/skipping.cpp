#include "families/spectrum/hardware/skipping.hpp"

#include "cores/z80/opcodes.hpp"
#include "machine/run_driver.hpp"

namespace tricycle::spectrum {
namespace {

using z80::Reg;

/// Whether those clocks of a loop are never held that are not its port's.
bool runs_freely(const Board& board, int first_address, int last_address) {
  return board.skips_waits && !is_watched(board) && !board.is_contended(low_word(first_address)) &&
         !board.is_contended(low_word(last_address));
}

int count_in(const z80::Registers& reg, Reg counter) {
  return counter == Reg::a
             ? reg.a
             : low_byte(sinclair::general_registers(reg) >> sinclair::shift_of(counter));
}

}  // namespace

Skipped skip_count(Board& board, Time now, u16 pc) {
  constexpr Pattern dec_r("00rrr101");
  const u8 op = board.read(pc);
  const bool is_djnz = op == djnz;
  const Reg counter = is_djnz ? Reg::b : Reg{z80::bits_5_to_3(op)};
  const bool counts =
      is_djnz ? board.read(low_word(pc + 1)) == 0xFE : is(op, dec_r) && counter != Reg::memory;
  if (!counts || !runs_freely(board, pc, pc + 2)) return {now};
  const Ticks turn{is_djnz ? 13 : 16};
  const int count = count_in(board.state.cpu, counter);
  const i64 room = (board.chain_end - now).count;
  const int turns = static_cast<int>(std::min<i64>(count, is_djnz ? room / 13 : room / 16)) - 1;
  if (turns <= 0) return {now};
  z80::set_by_field(board.state.cpu, counter, low_byte(count - turns));
  return {now + turn * turns, is_djnz ? turns : 2 * turns};
}

Skipped skip_polling(Board& board, Time now, u16 pc) {
  constexpr int reach = sinclair::LoopFinding::reach;
  constexpr Ticks longest_wait{4 * 6};  // of an I/O cycle
  z80::Registers& cpu = board.state.cpu;
  const u16 port = low_word(cpu.wz - 1);
  if (bit(port, 0) || board.player != nullptr || board.rzx_recorder != nullptr ||
      !runs_freely(board, pc - reach, pc + reach)) {
    return {now};
  }
  const sinclair::PollingLoop* const loop = board.polling_loops.find(board, pc);
  if (loop == nullptr) return {now};

  const int count = count_in(cpu, loop->counter);
  const int most = std::min(low_byte(-loop->direction * count - 1) - 1, board.unheeded_reads());
  if (most <= 0) return {now};
  const Time last_start = board.chain_end - (Ticks{loop->clocks} + longest_wait) * 2;
  const Time edge = board.deck.pulse_end();
  const Time last_end = std::min(edge, last_start);
  // The first two clocks of the I/O cycle may be held, as in bus.hpp.
  const bool is_first_held = board.is_contended_when_idle(port);
  const bool is_second_held = board.is_ula_port_contended();
  int turns = 0;
  if (now < last_end && !(is_second_held && board.may_contend(now, last_end))) {
    turns = std::min(most, static_cast<int>((last_end - now).count) / loop->clocks);
    now += Ticks{loop->clocks} * turns;
  }
  for (; turns < most && now < last_end; ++turns) {
    Time end = now + Ticks{loop->clocks - 4};
    if (is_first_held) end += Ticks{board.contention(end)};
    if (is_second_held) end += Ticks{board.contention(end + Ticks{1})};
    end += Ticks{4};
    if (end > edge) break;
    now = end;
  }
  z80::set_by_field(cpu, loop->counter, low_byte(count + loop->direction * turns));
  board.state.ula_reads += turns;
  return {now, turns * loop->fetches};
}

}  // namespace tricycle::spectrum
