// The Zilog Z80, for other projects. Later versions keep these names in tricycle::z80:
//
//   Bus           what your bus must provide: one call for each machine cycle
//   Registers     the CPU's whole state, as plain data; set `nmi_pending` for an NMI
//   Z80<Bus>      made from a Registers& and a bus, which it copies; `step()` runs an instruction
//   disassemble   from an address and 4 bytes, gives `text` and `length`
//
// Anything else that the headers below declare may change, and so may their paths.
#pragma once

#include "cores/z80/disassembler.hpp"
#include "cores/z80/z80.hpp"
