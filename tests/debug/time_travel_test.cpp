#include <random>
#include <set>

#include <gmock/gmock.h>

#include "helpers/debugging.hpp"

namespace tricycle::test {
namespace {

/// Each scene has interrupts, and a tape that is loading or blits and disk writes.
class TimeTravel : public testing::TestWithParam<std::string> {
 protected:
  static void set_scene(Rig& scene) {
    if (GetParam() == "a500") return start_busy_amiga(scene);
    if (GetParam() == "mc10") {
      write_text("count.bas", "10 FOR I=1 TO 9999:PRINT I:NEXT\n");
      scene.run("machine mc10\nopen count.bas\nwait 1s");
    } else {
      scene.run("machine " + GetParam() + "\nopen \"" + guest_tape("music_game") + "\"\nwait 4s");
    }
  }

  void SetUp() override { set_scene(rig); }
  int up_to(int highest) { return 1 + static_cast<int>(dice() % highest); }

  Rig rig;
  std::mt19937 dice{5};
};

TEST_P(TimeTravel, StepsForwardsAndAsManyBackGiveTheFirstHash) {
  for (const int most : {3, 300, 30'000, 60'000}) {
    for (int round = 0; round < 3; ++round) {
      rig.run(fmt::format("wait {}c", up_to(GetParam() == "a500" ? 200'000 : 1'500'000)));
      const int steps = up_to(most);
      const std::string before = rig.run("hash");
      const std::string after = rig.run(fmt::format("step {}\nhash", steps));
      ASSERT_NE(after, before);
      ASSERT_EQ(rig.run(fmt::format("back {}\nhash", steps)), before) << steps;
      ASSERT_EQ(rig.run(fmt::format("step {}\nhash", steps)), after) << steps;
    }
  }
}

TEST_P(TimeTravel, BusCyclesForwardsAndBackPassTheSameClocks) {
  std::vector<i64> clocks;
  for (int i = 0; i < 40; ++i) {
    clocks.push_back(rig.value("cycle"));
    rig.run("step cycle");
    ASSERT_GT(rig.value("cycle"), clocks.back());
  }
  for (; !clocks.empty(); clocks.pop_back()) {
    rig.run("back cycle");
    ASSERT_EQ(rig.value("cycle"), clocks.back());
  }
}

TEST_P(TimeTravel, ASavedStateCanCarryItsPast) {
  const Ticks frame = rig.machine().traits().frame_length;
  rig.session.emulator().keep_history();
  const std::string early = rig.run("hash");
  const Time early_time = rig.machine().now();
  const std::string held = rig.run("wait 2f\nhold A\npoke 20000 7\nwait 2f\nhash");
  const Time held_time = rig.machine().now();
  const std::string late = rig.run("wait 1f\nrelease A\ntype \"b\" nowait\nwait 2f\nhold C\nhash");
  write_file("past.tristate", rig.session.emulator().save_state(frame * 8));
  EXPECT_EQ(rig.run("hash"), late);

  rig.run("load past.tristate");
  EXPECT_EQ(rig.run("hash"), late);
  Emulator& loaded = rig.session.emulator();
  const Time late_time = rig.machine().now();
  for (const auto& [time, hash] :
       {std::pair{early_time, early}, {held_time, held}, {late_time, late}}) {
    loaded.seek(time);
    EXPECT_EQ(rig.run("hash"), hash);
  }
}

// The digest has fast paths of its own, and the log is their oracle.
TEST_P(TimeTravel, TheBusDigestIsThatOfTheLog) {
  Rig logged;
  set_scene(logged);
  Machine& slow = logged.machine();
  for (int frame = 0; frame < 12; ++frame) {
    BusDigest digest;
    rig.machine().inspector().set_bus_digest(&digest);
    rig.session.emulator().run(Time::never(), {});
    rig.machine().inspector().set_bus_digest(nullptr);

    BusDigest expected;
    debug::StepWatch watch(slow);
    logged.session.emulator().run(Time::never(), [&] {
      const debug::Step step = watch.take();
      for (const BusCycle& cycle : step.cycles) {
        // Each of the 6803's cycles is a read or a write, wanted or not.
        const bool counts = GetParam() == "mc10"
                                ? cycle.length > 0
                                : cycle.is_access() && (!step.was_asleep || step.is_interrupt);
        if (counts && cycle.channel == nullptr)
          expected.add(cycle.end(), access_of(cycle.kind), cycle.address, low_word(cycle.data));
      }
      return false;
    });
    ASSERT_NE(digest.value(), 0U);
    ASSERT_EQ(digest.value(), expected.value()) << frame;
  }
}

TEST_P(TimeTravel, EveryKeyHasANameThatScriptsKnow) {
  const std::vector<std::string> names = rig.machine().keyboard().key_names();
  ASSERT_GE(names.size(), 45U);
  for (std::size_t key = 0; key < names.size(); ++key) {
    if (names[key].empty()) continue;
    EXPECT_EQ(rig.machine().keyboard().find_key(names[key]), KeySet().set(key)) << names[key];
  }
}

TEST_P(TimeTravel, FramesAndScanLinesGoBothWays) {
  const std::string at_frame = rig.run("step frame\nhash");
  const i64 frame = rig.value("frame");
  EXPECT_EQ(rig.run("step frame 2\nprint frame"), fmt::format("{}\n", frame + 2));
  EXPECT_EQ(rig.run("back frame 2\nhash"), at_frame);

  const std::string at_line = rig.run("step scanline 20\nhash");
  const int line = rig.machine().inspector().raster().line;
  rig.run("step scanline 3");
  EXPECT_EQ(rig.machine().inspector().raster().line, line + 3);
  EXPECT_EQ(rig.run("back scanline 3\nhash"), at_line);
}

TEST_P(TimeTravel, DebuggingDoesNotChangeTheRun) {
  Rig plain;
  set_scene(plain);
  const i64 end = plain.value("cycle") + 400'000;
  const std::string finish = fmt::format("wait until cycle >= {}\nhash", end);
  rig.run(R"(log bus bus.log
             break beam 100
             watch write 0x4000 0x1000 if 0
             watch read 0 0x100 if 0
             continue
             log off
             step cycle 3
             who-drew 200 100 within 3f
             who-wrote 0x4000 within 1f
             backtrace
             continue
             reverse-continue
             next 5)");
  EXPECT_EQ(rig.run(finish), plain.run(finish));
}

TEST_P(TimeTravel, InputIsReplayedUntilThePastIsChanged) {
  const i64 start = rig.value("cycle");
  const std::string future = rig.run("wait 1f\npress SPACE\npoke 0x4100 0x5A\nwait 1f\nhash");
  const i64 end = rig.value("cycle");
  EXPECT_EQ(rig.run(fmt::format("goto {}\nwait until cycle >= {}\nhash", start, end)), future);

  rig.run(fmt::format("goto {}\npoke 0x4100 0x11", start));
  EXPECT_THAT(rig.failure_of(fmt::format("goto {}", end)), testing::HasSubstr("history ends"));
  rig.run(fmt::format("wait until cycle >= {}", end));
  EXPECT_NE(rig.value("peek(0x4100)"), 0x5A);
}

INSTANTIATE_TEST_SUITE_P(, TimeTravel, testing::Values("zx48", "zx128", "mc10", "a500"),
                         [](const auto& each) { return each.param; });

TEST(History, TheBusyAmigaDoesWriteItsDisk) {
  Rig rig;
  start_busy_amiga(rig);
  EXPECT_TRUE(rig.machine().drives()->slot(0).is_written(0));
  rig.run("goto 0");
  EXPECT_FALSE(rig.machine().drives()->slot(0).is_written(0));
}

TEST(History, GoingBackStopsAtItsStartAndSaysSo) {
  Rig rig;
  const std::string start = rig.run("machine zx48\nhash");
  for (const std::string command :
       {"back 9999", "back frame", "reverse-continue", "back cycle 999", "back out"}) {
    EXPECT_EQ(rig.run("step 100\n" + command + "\nhash"), start) << command;
    EXPECT_THAT(rig.notices.back(), testing::HasSubstr("start of history")) << command;
  }
}

TEST(History, ItIsThinnedToItsLimitAndStillReachesEveryMoment) {
  Rig rig;
  rig.run("machine zx48\nhistory limit 1\nwait 10f");
  const i64 cycle = rig.value("cycle");
  for (int i = 0; i < 100; ++i) rig.run(fmt::format("poke 0x8000 {}\nwait 5f\nback", i));
  EXPECT_LE(rig.session.emulator().history().bytes(), 1 << 20);
  rig.run(fmt::format("goto {}", cycle - 1));
  Rig fresh;
  EXPECT_EQ(
      fresh.run(fmt::format("machine zx48\nwait until cycle >= {}\nhash", rig.value("cycle"))),
      rig.run("hash"));
}

TEST(History, AReplayedSaveIsNotWrittenTwice) {
  Rig rig;
  rig.run("machine mc10 --printer out.txt\nwait 1s");
  const i64 before = rig.value("cycle");
  rig.run("type \"LPRINT 42\\n\"\nwait 1s");
  const std::string printed = read_text("out.txt");
  EXPECT_THAT(printed, testing::HasSubstr("42"));
  rig.run(fmt::format("goto {}\nwait 5s", before));
  EXPECT_EQ(read_text("out.txt"), printed);
}

TEST(History, ARunThatAsksForNoneKeepsOnlyItsLatestInput) {
  Rig rig;
  rig.run("machine zx48");
  Emulator& emulator = rig.session.emulator();
  for (int i = 0; i < 20000; ++i) {
    emulator.poke(0x8000 + i, Bytes{low_byte(i)});
    rig.session.run(Ticks{50});
  }
  EXPECT_LE(emulator.history().inputs_so_far().size(), 8192);
  const std::string hash = rig.run("hash");
  emulator.seek(Time{});
  EXPECT_LT(rig.machine().now(), Time{(20000 - 4096) * 50});
  emulator.replay_to(emulator.history().end(), {});
  EXPECT_EQ(rig.run("hash"), hash);
}

TEST(History, ARunThatAsksForNoneKeepsAFewSnapshotsEvenlySpread) {
  Rig rig;
  rig.run("machine mc10\nwait 1000s");
  const History& history = rig.session.emulator().history();
  const Ticks second{rig.machine().traits().ticks_per_second};
  std::set<Time> marks;
  for (Time time; time < history.end(); time += second) {
    marks.insert(history.mark_before(time));
    ASSERT_LT(time - history.mark_before(time), second * 41);
  }
  EXPECT_LE(marks.size(), 64);
}

}  // namespace
}  // namespace tricycle::test
