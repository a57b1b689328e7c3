// One long run = randomly sliced runs = save and load anywhere = lock-step.
#include <random>

#include <gmock/gmock.h>

#include "cores/amiga/palette.hpp"
#include "cores/amiga/sprite_shifters.hpp"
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

TEST(AmigaWaitingLoops, LeaveWhatRunningThemDoes) {
  std::mt19937 dice(1);
  std::string script;
  for (int slice = 0; slice < 60; ++slice)
    script += fmt::format("wait {}c\nhash\n", 1 + dice() % (slice % 2 == 0 ? 200'000 : 5'000));
  Rig skipping;
  const std::string hashes = skipping.run(amiga_with("waiting") + script);
  EXPECT_GT(skipping.value("peekw(0x400)"), 100);  // interrupts
  EXPECT_EQ(Rig().run(amiga_with("waiting", "--no-skip") + script), hashes);
  EXPECT_EQ(Rig().run(amiga_with("waiting", "--lockstep") + script), hashes);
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
  board.ec020.clock = board.now.count * amiga::Board::ec020_clocks_per_tick;  // as if it had run
  board.fields(walker);
  return walker.fields;
}

/// One bus cycle or pause, chosen by `dice`. Returns what the CPU saw.
int act_at_random(BareAmiga& bare, std::minstd_rand dice) {
  const auto below = [&](u32 limit) { return static_cast<u32>(dice() % limit); };
  const u16 value = low_word(dice());
  const u16 offset = low_word(2 * below(0x100));
  const bool sizes_a_blit = amiga::within(offset, amiga::reg::bltsize, amiga::reg::bltsizh);
  const bool spares_ersy = offset == amiga::reg::bplcon0 && below(8) != 0;
  const u32 cia = (below(2) == 0 ? BareAmiga::cia_a : BareAmiga::cia_b) + 0x100 * below(16);
  switch (below(12)) {
    case 0: bare.board.now += Ticks{2 * below(1U << below(12))}; break;
    case 1: return bare.get(offset % 0x20);
    case 2: return bare.read(0x80000 + 2 * below(0x40000));
    case 3: return bare.read_byte(cia);
    case 4: bare.write_byte(cia, low_byte(value >> (8 + below(8)))); break;
    case 5: bare.write(0x80000 + 2 * below(0x40000), value); break;
    case 6: bare.set(amiga::reg::dmacon, value | (below(8) == 0 ? 0 : 0x8200)); break;
    default: bare.set(offset, value & (sizes_a_blit ? 0xC7 : ~flag_if(spares_ersy, 2)));
  }
  return bare.board.interrupt_level();
}

/// The same, but as a program would: the display stays whole for many lines, while the CPU and the
/// blitter draw where the beam is, and the voices play.
int act_like_a_program(BareAmiga& bare, std::minstd_rand dice) {
  namespace reg = amiga::reg;
  const auto below = [&](u32 limit) { return static_cast<int>(dice() % limit); };
  const auto on_screen = [&] { return 2 * below(0x180) - 0x100; };  // across the end of memory
  const auto any_of = [&](u16 first, u32 count, int stride) {
    return low_word(first + stride * below(count));
  };
  const u16 value = low_word(dice());
  switch (below(24)) {
    case 0: bare.set(reg::bplcon0, value & (below(4) == 0 ? 0xFC00 : 0x7000)); break;
    case 1: bare.set(reg::bplcon1, value); break;
    case 2: bare.set(any_of(reg::bpl1mod, 2, 2), -40); break;
    case 3: bare.set(reg::ddfstrt, 0x28 + (value & 0x1C)); break;
    case 4: bare.set(reg::ddfstop, 0xC0 + (value & 0x1C)); break;
    case 5: bare.set_pointer(reg::diwstrt, 0x1C81'38C1); break;
    case 6: bare.set(reg::dmacon, below(4) == 0 ? value & 0x040F : 0x836F | (value & 0x400)); break;
    case 7: bare.set(reg::bltsize, value & 0x3CF); break;
    case 8: bare.set_pointer(reg::bltcon0, u32{value} << 16 | (below(0x10000) & 0xF01E)); break;
    case 9: bare.set_pointer(reg::bltdptl - 2, on_screen()); break;
    case 10: bare.set(any_of(reg::aud0per, 4, reg::audio_stride), 20 + value % 300); break;
    case 11: bare.set(any_of(reg::aud0len, 4, reg::audio_stride), 1 + value % 8); break;
    case 12: bare.set(any_of(reg::aud0vol, 4, reg::audio_stride), value); break;
    case 13: bare.set(any_of(reg::color00, 32, 2), value); break;
    case 14: bare.set(below(2) == 0 ? reg::intena : reg::intreq, value); break;
    case 15:
    case 16: bare.set_pointer(any_of(reg::bpl1pth, 6, 4), on_screen()); break;
    case 17:
    case 18:
    case 19: bare.write(0x100000 + on_screen(), value); break;
    case 20: return bare.read(0x100000 + on_screen());
    default: bare.board.now += Ticks{2 * below(400)};
  }
  return bare.board.interrupt_level();
}

/// And with what AGA adds. Most pointers are in line for a wide fetch.
int act_like_an_aga_program(BareAmiga& bare, std::minstd_rand dice) {
  namespace reg = amiga::reg;
  const u16 value = low_word(dice());
  switch (dice() % 24) {
    case 0: bare.set(reg::fmode, value); break;
    case 1: bare.set(reg::bplcon0, value & (dice() % 2 == 0 ? 0x8C51 : 0x7041)); break;
    case 2: bare.set(low_word(reg::bplcon2 + 2 * (dice() % 6)), value & 0xFEFA); break;
    case 3: bare.set(low_word(reg::spr0pos + 2 * (dice() % 32)), value); break;
    case 4: return bare.get(reg::clxdat);
    case 5:
    case 6:
      for (int plane = 0; plane < 8; ++plane)
        bare.set_pointer(low_word(reg::bpl1pth + 4 * plane), 8 * low_word(dice() % 0x60) - 0x100);
      break;
    default: return act_like_a_program(bare, dice);
  }
  return bare.board.interrupt_level();
}

/// The same again, while the beam is set and stopped.
int act_on_the_beam(BareAmiga& bare, std::minstd_rand dice) {
  namespace reg = amiga::reg;
  const u16 value = low_word(dice());
  switch (dice() % 32) {
    case 0: bare.set(reg::vhposw, (value & 0x1FFF) + 0x1800); break;
    case 1: bare.set(reg::vhposw, value & 0x030F); break;
    case 2: bare.set(reg::vposw, value & (dice() % 8 == 0 ? 0x8001 : 0x8000)); break;
    case 3: bare.set(reg::bplcon0, value & 0xF002); break;
    default: return act_like_a_program(bare, dice);
  }
  bare.wait(4);
  bare.board.catch_up();
  EXPECT_TRUE(bare.board.chipset.is_in_step());
  return bare.get(reg::vhposr);
}

void compare_paces(u32 seed, int (*act)(BareAmiga&, std::minstd_rand),
                   amiga::Design design = amiga::Design::a500) {
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  amiga::Fitting fitting = BareAmiga::usual;
  fitting.chip_ram <<= seed % 2;
  fitting.ntsc = seed % 3 == 0;
  fitting.design = design;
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
    const int seen = act(lockstep, dice);
    ASSERT_EQ(act(lazy, dice), seen) << "step " << step;
    ASSERT_EQ(act(sliced, dice), seen) << "step " << step;
    if (random() % 8 == 0) sliced.board.catch_up();
    if (random() % 5000 == 0) fields_of(sliced.board);
  }
  const std::map<std::string, i64> expected = fields_of(lockstep.board);
  for (BareAmiga* bare : {&lazy, &sliced}) {
    EXPECT_THAT(fields_of(bare->board), testing::ContainerEq(expected));
    EXPECT_EQ(bare->board.outputs.sound.digest(), lockstep.board.outputs.sound.digest());
    for (int y = 0; y < amiga::picture_height; ++y) {
      ASSERT_TRUE(std::ranges::equal(bare->board.outputs.monitor.row(y),
                                     lockstep.board.outputs.monitor.row(y)))
          << "row " << y;
    }
  }
}

// No program would do this, so it reaches what the guests do not. The Copper runs noise too.
TEST(AmigaShortcuts, ChangeNothingWhateverIsWrittenToTheChips) {
  for (u32 seed = 0; seed < 6; ++seed) compare_paces(seed, act_at_random);
}

TEST(AmigaShortcuts, ChangeNothingOnAga) {
  for (u32 seed = 0; seed < 3; ++seed) {
    compare_paces(seed, act_at_random, amiga::Design::a1200);
    compare_paces(seed, act_like_an_aga_program, amiga::Design::a1200);
  }
}

TEST(AmigaShortcuts, ChangeNothingWhenProgramsRaceTheBeam) {
  for (u32 seed = 0; seed < 4; ++seed) compare_paces(seed, act_like_a_program);
}

TEST(AmigaShortcuts, ChangeNothingWhenProgramsSetTheBeam) {
  for (u32 seed = 0; seed < 4; ++seed)
    compare_paces(seed, act_on_the_beam,
                  seed % 4 == 3 ? amiga::Design::a1200 : amiga::Design::a500);
}

TEST(AmigaShortcuts, PaintTheSameWithAndWithoutVectorInstructions) {
  std::mt19937 random(1);
  amiga::Palette palette;
  for (int number = 0; number < 32; ++number) palette.set(number, low_word(random()));
  for (std::size_t length = 0; length < 200; ++length) {
    const int depth = static_cast<int>(length % 7);
    const auto filled = [&](auto bytes, int mask) {
      for (u8& byte : bytes) byte = low_byte(random() % (1U << depth) & mask);
      return bytes;
    };
    const Bytes odd = filled(Bytes(length), 0x15);
    const Bytes even = filled(Bytes(length), 0x2A);
    const amiga::PixelTable numbers = filled(amiga::PixelTable{}, 0x3F);
    const amiga::Pixels pixels{odd.data(), even.data(), depth};
    Bytes translated(length + 16, 0xFF);
    Bytes translated_portably = translated;
    amiga::translate({translated.data(), length}, pixels, numbers);
    amiga::translate_portably({translated_portably.data(), length}, pixels, numbers);
    ASSERT_EQ(translated, translated_portably) << length << " columns";

    std::vector<u16> fast(length + 16, 0xFFFF);
    std::vector<u16> portable = fast;
    palette.paint({fast.data(), length}, translated.data(), depth);
    palette.paint_portably({portable.data(), length}, translated.data());
    ASSERT_EQ(fast, portable) << length << " columns";
  }
}

TEST(AmigaShortcuts, PutTheSameSpriteInFrontEightPlacesAtATime) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    amiga::SpriteShifters sprites;
    for (int number = 0; number < 8; ++number) {
      const auto write = [&](u16 address, u64 value) {
        sprites.write(low_word(address + number * amiga::reg::sprite_stride), low_word(value));
      };
      write(amiga::reg::spr0pos, 0x40 + random() % 24);
      for (const u16 address : {amiga::reg::spr0ctl, amiga::reg::spr0datb, amiga::reg::spr0data})
        write(address, random());
    }
    sprites.shift(0, amiga::x_limit);
    Bytes pairs_shown(std::size_t{2} * amiga::x_limit);
    for (u8& pairs : pairs_shown) pairs = low_byte(random() % 8);
    Bytes expected(pairs_shown.size(), 63);
    Bytes numbers = expected;
    for (int column = 0; column < std::ssize(expected); ++column) {
      const u16 pixel = sprites.pixel(column / 2);
      if (pixel != 0 && sprites.front(pixel).pair < pairs_shown[column])
        expected[column] = low_byte(sprites.front(pixel).colour);
    }
    sprites.overlay(sprites.begin(), sprites.end(), pairs_shown.data(), numbers.data());
    ASSERT_EQ(numbers, expected) << round;
  }
}

TEST(AmigaShortcuts, ReadADiskTheSameByBytesAndByCells) {
  constexpr u16 fast_with_wordsync = 0x0500;
  std::mt19937 random(1);
  amiga::DiskController by_bytes;
  amiga::DiskController by_cells;
  for (amiga::DiskController* disk : {&by_bytes, &by_cells}) {
    for (int write = 0; write < 2; ++write) disk->write_dsklen(0xBFFF, fast_with_wordsync);
  }
  int words = 0;
  for (u32 recent = 0; words < 2000;) {
    const u8 cells = low_byte(random());
    recent = recent << 8 | cells;
    if (random() % 16 == 0) {  // a sync word that ends somewhere in these cells
      const u16 sync = low_word(recent >> random() % 8);
      for (amiga::DiskController* disk : {&by_bytes, &by_cells}) disk->write_dsksync(sync);
    }
    by_bytes.read_cells(cells, 8, fast_with_wordsync);
    for (int place = 7; place >= 0; --place)
      by_cells.read_cells(cells >> place & 1, 1, fast_with_wordsync);
    constexpr u16 wordequal = 0x1000;  // which lasts for one call
    ASSERT_EQ(by_bytes.take_dskbytr(true) | wordequal, by_cells.take_dskbytr(true) | wordequal);
    ASSERT_EQ(by_bytes.take_interrupts(), by_cells.take_interrupts());
    ASSERT_EQ(by_bytes.words_to_transfer(), by_cells.words_to_transfer());
    for (; by_bytes.words_to_transfer() > 0; ++words)
      ASSERT_EQ(by_bytes.take_word(), by_cells.take_word());
  }
}

}  // namespace
}  // namespace tricycle::test
