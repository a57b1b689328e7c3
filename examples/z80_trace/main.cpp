// A Z80 with 64 KB of RAM adds 3 + 2 + 1. Each instruction is listed with the clock at its start.
#include <array>
#include <cstdint>
#include <cstdio>

#include <tricycle/z80.hpp>

namespace {

using std::uint16_t;
using std::uint8_t;

struct Board {
  // XOR A; LD B,3; loop: ADD A,B; DJNZ loop; OUT (0),A; HALT
  std::array<uint8_t, 0x10000> ram{0xAF, 0x06, 0x03, 0x80, 0x10, 0xFD, 0xD3, 0x00, 0x76};
  int clock = 0;
  uint8_t port = 0;
};

/// The CPU calls this once for each machine cycle. Wait states would be added here.
struct Bus {
  Board& board;

  uint8_t fetch(uint16_t address, uint16_t /*refresh*/) { return take(4).ram[address]; }
  uint8_t acknowledge(uint16_t /*address*/, uint16_t /*refresh*/) { return take(6).port; }
  uint8_t read(uint16_t address) { return take(3).ram[address]; }
  void write(uint16_t address, uint8_t data) { take(3).ram[address] = data; }
  uint8_t in(uint16_t /*address*/) { return take(4).port; }
  void out(uint16_t /*address*/, uint8_t data) { take(4).port = data; }
  void idle(uint16_t /*address*/, int clocks) { take(clocks); }
  static bool interrupt() { return false; }

 private:
  Board& take(int clocks) {
    board.clock += clocks;
    return board;
  }
};

}  // namespace

int main() {
  Board board;
  tricycle::z80::Registers registers;
  tricycle::z80::Z80 cpu(registers, Bus{board});
  while (!registers.halted) {
    const uint16_t pc = registers.pc;
    const auto byte = [&](int offset) { return board.ram[(pc + offset) & 0xFFFF]; };
    const auto instruction = tricycle::z80::disassemble(pc, {byte(0), byte(1), byte(2), byte(3)});
    std::printf("%3d  %04X  %s\n", board.clock, pc, instruction.text.c_str());
    cpu.step();
  }
  std::printf("%d came out, after %d clocks\n", board.port, board.clock);
}
