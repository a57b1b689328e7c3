// The Motorola MC6803's CPU, for other projects. Later versions keep these names in
// tricycle::m6803:
//
//   Bus, Vector   what your bus must provide: one call for each E cycle; the interrupts
//   Registers     the CPU's whole state, as plain data; a new one starts by resetting
//   M6803<Bus>    made from a Registers& and a bus, which it copies; `step()` runs an instruction
//   disassemble   from an address and 3 bytes, gives `text` and `length`
//
// Anything else that the headers below declare may change, and so may their paths.
#pragma once

#include "cores/m6803/disassembler.hpp"
#include "cores/m6803/m6803.hpp"
