// One long run = randomly sliced runs = save and load anywhere = lock-step.
#include <random>

#include <gmock/gmock.h>

#include "helpers/amiga.hpp"
#include "helpers/places.hpp"
#include "helpers/rig.hpp"

namespace tricycle::test {
namespace {

// What tests/guest/amiga/busy.s counts, and what the chips say they are doing.
constexpr const char* blits_done = "peekw(0x402)";
constexpr const char* tracks_done = "peekw(0x404)";
constexpr const char* is_blitting = "(peekw(0xDFF002) & 0x4000)";
constexpr const char* is_reading_disk = "(peekw(0xDFF01A) & 0x6000) == 0x4000";
constexpr const char* is_writing_disk = "(peekw(0xDFF01A) & 0x6000) == 0x6000";

std::string busy_amiga(const std::string& options = "") {
  write_file("numbered.adf", numbered_adf());
  return amiga_with("busy", options) + "insert numbered.adf\n";
}

class AmigaDeterminism : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, AmigaDeterminism, testing::Values("", "--ntsc --chip-ram 1M"),
                         [](const auto& instance) { return instance.index == 0 ? "pal" : "ntsc"; });

TEST_P(AmigaDeterminism, HoldsForSlicesAndLockstep) {
  constexpr i64 length = 2'000'000;
  const std::string play = "mouse by 9 -4\npress A 1f\nhash";
  const std::string script = fmt::format("wait {}c\n{}", length, play);
  Rig whole;
  const std::string expected = whole.run(busy_amiga(GetParam()) + script);
  EXPECT_GT(whole.value(blits_done), 100);
  EXPECT_GT(whole.value(tracks_done), 3);
  EXPECT_EQ(Rig().run(busy_amiga(GetParam() + " --lockstep") + script), expected);

  std::mt19937_64 random(1);
  Rig sliced;
  sliced.run(busy_amiga(GetParam()));
  for (i64 left = length; left > 0;) {
    const i64 slice = std::min(left, static_cast<i64>(1 + random() % (u64{1} << random() % 15)));
    sliced.run(fmt::format("wait {}c", slice));
    left -= slice;
  }
  EXPECT_EQ(sliced.run(play), expected);
}

TEST(AmigaState, CarriesOnFromTheMiddleOfABlitAndOfADiskTransfer) {
  for (const char* disk : {is_reading_disk, is_writing_disk}) {
    const std::string moment = fmt::format("{} && {}", is_blitting, disk);
    const std::string opening =
        busy_amiga() +
        fmt::format("wait 9f\nwait until {0}\nwait 1f\nwait until {0}\nwait 50c\nexpect {0}\n",
                    moment);
    const std::string rest = "wait 6f\nhash";
    const std::string expected = Rig().run(opening + rest);
    EXPECT_EQ(Rig().run(fmt::format("{}save state\n{}", opening, rest)), expected);
    EXPECT_EQ(Rig().run(amiga_with("busy") + "load state\n" + rest), expected);
    EXPECT_EQ(Rig().run(amiga_with("busy", "--lockstep") + "load state\n" + rest), expected);
  }
}

// The file was saved in a blit, while busy.s wrote its first track. It must open in every later
// release.
TEST(AmigaState, OfFormat1StillOpensAndCarriesOn) {
  Rig rig;
  rig.run(amiga_with("busy") + "load \"" + in_tests("formats/version-1-amiga.tristate") + "\"");
  EXPECT_EQ(rig.value(fmt::format("{} && {}", is_blitting, is_writing_disk)), 1);
  const i64 blits = rig.value(blits_done);
  rig.run("wait 2s\ntype a");
  EXPECT_EQ(rig.value("peek(0x408)"), 0xA0);  // A, released
  EXPECT_GT(rig.value(blits_done), blits + 30);
  EXPECT_GT(rig.value(tracks_done), 3);
}

std::map<std::string, i64> fields_of(amiga::Board& board) {
  FieldWalker walker;
  board.catch_up();
  board.fields(walker);
  return walker.fields;
}

/// One bus cycle or pause, chosen by `dice`. Returns what the CPU saw.
int act_at_random(BareAmiga& bare, std::minstd_rand dice) {
  const auto below = [&](u32 limit) { return static_cast<u32>(dice() % limit); };
  const u16 value = low_word(dice());
  const u16 offset = low_word(2 * below(0x100));
  const bool sizes_a_blit = amiga::within(offset, amiga::reg::bltsize, amiga::reg::bltsizh);
  const u32 cia = (below(2) == 0 ? BareAmiga::cia_a : BareAmiga::cia_b) + 0x100 * below(16);
  switch (below(12)) {
    case 0: bare.board.now += Ticks{2 * below(1U << below(12))}; break;
    case 1: return bare.get(offset % 0x20);
    case 2: return bare.read(0x80000 + 2 * below(0x40000));
    case 3: return bare.read_byte(cia);
    case 4: bare.write_byte(cia, low_byte(value >> (8 + below(8)))); break;
    case 5: bare.write(0x80000 + 2 * below(0x40000), value); break;
    case 6: bare.set(amiga::reg::dmacon, value | (below(8) == 0 ? 0 : 0x8200)); break;
    default: bare.set(offset, sizes_a_blit ? value & 0xC7 : value);
  }
  return bare.board.interrupt_level();
}

// No program would do this, so it reaches what the guests do not. The Copper runs noise too.
TEST(AmigaShortcuts, ChangeNothingWhateverIsWrittenToTheChips) {
  for (u32 seed = 0; seed < 6; ++seed) {
    amiga::Fitting fitting = BareAmiga::usual;
    fitting.chip_ram <<= seed % 2;
    fitting.ntsc = seed % 3 == 0;
    BareAmiga lazy(fitting);
    BareAmiga sliced(fitting);
    BareAmiga lockstep(fitting, Pace::lockstep);
    std::mt19937 random(seed);
    for (u32 address = 0; address < fitting.chip_ram; ++address) {
      const u8 value = low_byte(random());
      for (BareAmiga* bare : {&lazy, &sliced, &lockstep}) bare->board.poke(address, value);
    }
    for (int step = 0; lockstep.board.chipset.frames() < 3; ++step) {
      const std::minstd_rand dice(random());
      const int seen = act_at_random(lockstep, dice);
      ASSERT_EQ(act_at_random(lazy, dice), seen) << "seed " << seed << ", step " << step;
      ASSERT_EQ(act_at_random(sliced, dice), seen) << "seed " << seed << ", step " << step;
      if (random() % 8 == 0) sliced.board.catch_up();
      if (random() % 5000 == 0) fields_of(sliced.board);
    }
    const std::map<std::string, i64> expected = fields_of(lockstep.board);
    for (BareAmiga* bare : {&lazy, &sliced}) {
      EXPECT_THAT(fields_of(bare->board), testing::ContainerEq(expected)) << "seed " << seed;
      EXPECT_EQ(bare->board.outputs.sound.digest(), lockstep.board.outputs.sound.digest());
      for (int y = 0; y < amiga::picture_height; ++y) {
        ASSERT_TRUE(std::ranges::equal(bare->board.outputs.monitor.row(y),
                                       lockstep.board.outputs.monitor.row(y)))
            << "seed " << seed << ", row " << y;
      }
    }
  }
}

}  // namespace
}  // namespace tricycle::test
