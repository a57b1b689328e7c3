// How Z80 opcodes are laid out, for the decoder and the disassembler.
#pragma once

#include "cores/base/opcode_pattern.hpp"

namespace tricycle::z80 {

constexpr u8 bits_prefix = 0xCB;
constexpr u8 ix_prefix = 0xDD;
constexpr u8 extended_prefix = 0xED;
constexpr u8 iy_prefix = 0xFD;
constexpr u8 halt_opcode = 0x76;
constexpr u8 ei_opcode = 0xFB;

constexpr int bits_5_to_3(u8 opcode) { return opcode >> 3 & 7; }
constexpr int bits_5_to_4(u8 opcode) { return opcode >> 4 & 3; }
constexpr int bits_4_to_3(u8 opcode) { return opcode >> 3 & 3; }
constexpr int bits_2_to_0(u8 opcode) { return opcode & 7; }

/// The mode that ED 01xmm110 selects. The undocumented code 1 acts as IM 0.
constexpr u8 interrupt_mode(u8 opcode) {
  return low_byte(bits_4_to_3(opcode) == 0 ? 0 : bits_4_to_3(opcode) - 1);
}

}  // namespace tricycle::z80
