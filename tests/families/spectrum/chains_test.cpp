// Long runs take short cuts through the memory map, and put off drawing. The oracle is lock-step.
#include <random>

#include <gtest/gtest.h>

#include "base/binary.hpp"
#include "helpers/rig.hpp"

namespace tricycle::test {
namespace {

/// An address at the edge of a page, in the screen, or anywhere.
u16 telling_address(std::mt19937& dice) {
  switch (dice() % 3) {
    case 0: return low_word(dice() % 4 * 0x4000 + dice() % 4 - 2);
    case 1: return low_word(0x4000 + dice() % 6912);
    default: return low_word(dice());
  }
}

/// Mostly the instructions that cover memory fastest, so that they run off the ends of pages.
Bytes straight_code(std::mt19937& dice, std::size_t size, u32 rarity) {
  Bytes code;
  const auto add = [&](Bytes opcodes, u16 operand, const Bytes& after = {}) {
    append_le(opcodes, operand, 2);
    append(code, opcodes);
    append(code, after);
  };
  while (code.size() < size) {
    switch (dice() % rarity) {
      case 0: add({0x31}, telling_address(dice), {0xD5, 0xE1, 0xE1}); break;  // LD SP; PUSH; POP
      case 1: add({0xED, 0x53}, telling_address(dice)); break;                // LD (nn),DE
      case 2: add({0x2A}, telling_address(dice)); break;                      // LD HL,(nn)
      case 3: add({0x01}, 0x7FFD, {0x7B, 0xE6, 0x1F, 0xED, 0x79}); break;     // page by E
      case 4: add({0xC3}, low_word(0x6000 + dice() % 0xA000)); break;         // JP
      default: add({0x11}, low_word(dice() & 0x1F1F) | 0x0101);               // LD DE,nn
    }
  }
  code.resize(size);
  return code;
}

TEST(SpectrumChains, LeaveWhatLockStepDoes) {
  constexpr std::array models{"zx48", "zx128", "zxplus2a", "pentagon", "zx16"};
  std::mt19937 dice(1);
  for (std::size_t round = 0; round < 40; ++round) {
    const std::size_t size = round % models.size() == 4 ? 0x4000 : 0xC000;
    write_file("code.bin", straight_code(dice, size, round % 2 == 0 ? 12 : 3000));
    std::string script = "\nload code.bin at 0x4000";
    for (int slice = 0; slice < 6; ++slice) {
      const u64 pc = (2 + dice() % 3) * 0x4000 - 1 - dice() % 3000;
      script += fmt::format("\nset pc {}\nwait {}c\nhash", pc, 1 + dice() % 60'000);
    }
    const std::string machine = std::string("machine ") + models[round % models.size()];
    ASSERT_EQ(Rig().run(machine + script),
              Rig().run(fmt::format("{} --lockstep{}", machine, script)))
        << round;
  }
}

}  // namespace
}  // namespace tricycle::test
