// The Motorola MC68000, for other projects. Later versions keep these names in tricycle::m68000:
//
//   Bus, Space    what your bus must provide: one call for each bus cycle; the function codes
//   Registers     the CPU's whole state, as plain data; a new one starts by resetting
//   M68000<Bus>   made from a Registers& and a bus, which it copies; `step()` runs an instruction
//   disassemble   from an address and 10 bytes, gives `text` and `length`
//
// Anything else that the headers below declare may change, and so may their paths.
#pragma once

#include "cores/m68000/disassembler.hpp"
#include "cores/m68000/m68000.hpp"
