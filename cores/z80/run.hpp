// A faster way than Z80::step through long runs of ordinary instructions: see base/chain.hpp.
#pragma once

#include <utility>

#include "cores/base/chain.hpp"
#include "cores/z80/cycles.hpp"
#include "cores/z80/decoder.hpp"

namespace tricycle::z80 {

/// Its board has `read(address)`, which takes no time. For some opcodes that leave the flags alone,
/// the bus may have `may_wait<opcode>(address, pc)`, which follows the instruction. If that is true
/// it gets `skip_turns<opcode>(pc)`, which returns how many M1 cycles it has left out.
///
/// A bus may name a `Successor`, whose chain carries on from its own if it `hands_over(pc)`.
template <ChainBus B>
class Chain {
 public:
  /// Does what Z80::step would, for as long as the bus goes on and each step is an ordinary
  /// instruction with /INT high. That may be not at all.
  static void run(B bus) {
    Cpu cpu(bus.registers(), bus);
    if (!cpu.reg.starts_plainly() || bus.interrupt()) return;
    cpu.begin();
    const Link first = link_for<Page::main>(cpu.next_opcode());
    first(bus.board(), cpu.bus.now(), cpu.bus.carried(), cpu.pc, cpu.refreshes());
  }

 private:
  template <ChainBus>
  friend class Chain;

  using Board = typename B::Board;
  using Carried = typename B::Carried;
  using Cpu = Cycles<B>;
  /// It starts after the fetch of its opcode.
  using Link = void (*)(Board&, Time now, Carried, std::size_t pc, u32 refreshes);

  static Cpu resumed(B bus, std::size_t pc, u32 refreshes) {
    Cpu cpu(bus.registers(), bus);
    cpu.resume(FreeCodeBus<B> ? pc : known_address(pc), refreshes);
    return cpu;
  }

  [[gnu::noinline]] static void end(Board& board, Time now, Carried carried, std::size_t pc,
                                    u32 refreshes) {
    Cpu cpu = resumed(B(board, now, carried), pc, refreshes);
    if constexpr (requires { typename B::Successor; }) {
      if (cpu.reg.starts_plainly() && cpu.bus.hands_over(known_address(pc))) {
        TRICYCLE_TAIL_CALL return Chain<typename B::Successor>::take_over(board, now, carried, pc,
                                                                          refreshes);
      }
    }
    cpu.end();
    cpu.bus.finish();
  }

  static void take_over(Board& board, Time now, Carried carried, std::size_t pc, u32 refreshes) {
    Cpu cpu = resumed(B(board, now, carried), pc, refreshes);
    const Link next = link_for<Page::main>(cpu.next_opcode());
    TRICYCLE_TAIL_CALL return next(board, cpu.bus.now(), cpu.bus.carried(), cpu.pc,
                                   cpu.refreshes());
  }

  /// After one that `is_plain`, the next step is sure to be an ordinary one. A `waiting_op` is the
  /// opcode of one that may end a turn of a loop that only waits.
  template <Instruction<Cpu> instruction, bool is_plain, u8 waiting_op = 0>
  TRICYCLE_FLATTEN static void run_instruction(Board& board, Time now, Carried carried,
                                               std::size_t pc, u32 refreshes) {
    Cpu cpu = resumed(B(board, now, carried), pc, refreshes);
    cpu.previous_q = std::exchange(cpu.reg.q, 0);
    instruction(cpu);
    if constexpr (waiting_op != 0) {
      if (cpu.bus.template may_wait<waiting_op>(low_word(pc - 1), low_word(cpu.pc))) [[unlikely]] {
        TRICYCLE_TAIL_CALL return skip_turns<waiting_op>(board, cpu.bus.now(), cpu.bus.carried(),
                                                         cpu.pc, cpu.refreshes());
      }
    }
    if (!(is_plain || cpu.reg.starts_plainly()) || !cpu.bus.goes_on(low_word(cpu.pc)))
        [[unlikely]] {
      TRICYCLE_TAIL_CALL return end(board, cpu.bus.now(), cpu.bus.carried(), cpu.pc,
                                    cpu.refreshes());
    }
    const Link next = link_for<Page::main>(cpu.next_opcode());
    TRICYCLE_TAIL_CALL return next(board, cpu.bus.now(), cpu.bus.carried(), cpu.pc,
                                   cpu.refreshes());
  }

  template <Page page, Pair index = Pair::hl>
  TRICYCLE_FLATTEN static void run_prefix(Board& board, Time now, Carried carried, std::size_t pc,
                                          u32 refreshes) {
    Cpu cpu = resumed(B(board, now, carried), pc, refreshes);
    const Link next =
        link_for<page>(index == Pair::hl ? cpu.next_opcode() : displace_and_read_next<index>(cpu));
    TRICYCLE_TAIL_CALL return next(board, cpu.bus.now(), cpu.bus.carried(), cpu.pc,
                                   cpu.refreshes());
  }

  /// For the eight opcodes that differ only in which register gets a copy, to shorten the build.
  template <u8 first>
  static void modify_indexed(Cpu& cpu) {
    const Reg copied_to{bits_2_to_0(cpu.bus.board().read(low_word(cpu.pc - 1)))};
    const u8 result = modify_memory(cpu, cpu.reg.wz, [](Registers& reg, u8 value) {
      constexpr auto change = decode_change<first>();
      return change(reg, value);
    });
    if (copied_to != Reg::memory) [[unlikely]]
      set_by_field(cpu.reg, copied_to, result);
  }

  /// A link of its own, since one that makes a call has to save the host's registers.
  template <u8 op>
  [[gnu::noinline]] static void skip_turns(Board& board, Time now, Carried carried, std::size_t pc,
                                           u32 refreshes) {
    B bus(board, now, carried);
    refreshes += bus.template skip_turns<op>(known_address(pc));
    TRICYCLE_TAIL_CALL return run_instruction<stay, true>(board, bus.now(), carried, pc, refreshes);
  }

  static void stay(Cpu& cpu) { cpu.set_pc(low_word(cpu.pc)); }

  template <Pair hl, u8 op>
  static constexpr Link decode_main_link() {
    constexpr bool is_index_prefix = op == ix_prefix || op == iy_prefix;
    if constexpr (op == bits_prefix) {
      return &run_prefix<(hl == Pair::hl ? Page::bits : Page::indexed_bits), hl>;
    } else if constexpr (op == extended_prefix) {
      return &run_prefix<Page::extended>;
    } else if constexpr (is_index_prefix && hl == Pair::hl) {
      return &run_prefix<(op == ix_prefix ? Page::ix : Page::iy)>;
    } else if constexpr (hl == Pair::hl && requires(B bus) { bus.template may_wait<op>(0, 0); }) {
      return &run_instruction<decode_main<Cpu, op, hl>(), true, op>;
    } else {
      constexpr bool is_plain = !is_index_prefix && op != halt_opcode && op != ei_opcode;
      return &run_instruction<decode_main<Cpu, op, hl>(), is_plain>;
    }
  }

  template <Page page, u8 op>
  static constexpr Link decode_link() {
    if constexpr (page == Page::extended) {
      return &run_instruction<decode_extended<Cpu, op>(), !is(op, "01xxx1x1")>;
    } else if constexpr (page == Page::bits) {
      return &run_instruction<decode_bits<Cpu, op, false>(), true>;
    } else if constexpr (page == Page::indexed_bits) {
      if constexpr (is(op, "01bbbrrr")) {
        return &run_instruction<decode_bits<Cpu, op, true>(), true>;
      } else {
        return &run_instruction<modify_indexed<(op & 0xF8)>, true>;
      }
    } else {
      constexpr Pair index = page == Page::ix ? Pair::ix : Pair::iy;
      return decode_main_link<(page == Page::main ? Pair::hl : index), op>();
    }
  }

  template <Page page, std::size_t... op>
  static constexpr std::array<Link, 256> decode_links(std::index_sequence<op...> /*opcodes*/) {
    return {decode_link<page, op>()...};
  }

  template <Page page>
  static const std::array<Link, 256> links;

  template <Page page>
  static Link link_for(u8 opcode) {
    return links<page>[opcode];
  }
};

template <ChainBus B>
template <Page page>
const std::array<typename Chain<B>::Link, 256> Chain<B>::links =
    decode_links<page>(std::make_index_sequence<256>());

}  // namespace tricycle::z80
