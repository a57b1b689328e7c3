#include <algorithm>

#include <gmock/gmock.h>

#include "emulator/state_file.hpp"
#include "helpers/places.hpp"
#include "helpers/rig.hpp"
#include "support/compression.hpp"

namespace tricycle::test {
namespace {

using testing::HasSubstr;

// The file was saved in the middle of the last block of tests/guest/spectrum/music_game.asm.
// It must open in every later release.
TEST(State, OfFormat1StillOpensAndCarriesOn) {
  Rig rig;
  rig.run("load \"" + in_tests("formats/version-1.tristate") + "\"");
  EXPECT_TRUE(rig.machine().deck().is_moving());
  EXPECT_EQ(rig.bench.emulator().options().count("ay"), 1);
  EXPECT_EQ(rig.failure_of(
                "wait loaded\nwait text \"LEVEL 1\" within 1s\ntype p\nexpect peek(0x7F00) == 17"),
            "");
}

TEST(State, CarriesItsTapeAndAnAutoloadInProgress) {
  write_file("game.tap", read_file(guest_tape("music_game")));
  Rig first;
  first.run("open game.tap\nwait until peek(23560) == 79\nsave early");
  ASSERT_TRUE(first.bench.emulator().is_typing());
  std::filesystem::remove("game.tap");
  EXPECT_EQ(Rig().run("open early\nwait loaded\nhash"), first.run("wait loaded\nhash"));
}

TEST(State, CarriesASaveInProgress) {
  Rig first;
  first.run(
      "machine zx48\ntype \"SAVE \\\"x\\\" CODE 0,500\\n\"\nwait 1s\npress ENTER\nwait 9s\nsave "
      "mid");
  ASSERT_TRUE(first.machine().is_saving());
  Rig().run("machine zx48 --save-tape rest.tap\nload mid\nwait 5s");
  EXPECT_EQ(read_file("rest.tap").size(), 504);
}

TEST(State, AMissingFieldKeepsItsDefaultAndAnUnknownOneIsIgnored) {
  int kept = 1;
  int dropped = 2;
  const Bytes file = write_state([&](StateVisitor& visit) {
    visit("kept", kept);
    visit("dropped", dropped);
  });
  kept = 0;
  int added = 3;
  read_state(file, [&](StateVisitor& visit) {
    visit("added", added);
    visit("kept", kept);
  });
  EXPECT_EQ(kept, 1);
  EXPECT_EQ(added, 3);
  EXPECT_THAT(error_from([&] {
                read_state(file, [&](StateVisitor& visit) { visit("dropped", dropped, 1); });
              }),
              HasSubstr("the field dropped has an impossible value"));
}

TEST(State, ThatIsDamagedOrNewerIsRefusedAndTheMachineRunsOn) {
  Rig rig;
  const std::string before = rig.run("machine zx48\nwait 1s\nsave good\nhash");
  const Bytes good = read_file("good");
  write_file("cut", ByteView(good).first(good.size() / 2));
  EXPECT_THAT(rig.failure_of("load cut"),
              HasSubstr("2: test:1: cut: offset 12: its compressed data is cut short"));
  Bytes newer = good;
  newer.at(8) = 2;
  write_file("newer", newer);
  EXPECT_THAT(rig.failure_of("load newer"), HasSubstr("from a newer Tricycle"));
  EXPECT_EQ(rig.run("hash"), before);
}

TEST(State, ThatNestsDeeplyOrClaimsEndlessFieldsIsRefused) {
  const Bytes header = write_state([](StateVisitor&) {});
  for (const u8 byte : Bytes{0x5F, 0x7F, 0x81, 0x9B, 0xA1, 0xBB}) {
    Bytes file = deflated(Bytes(1'000'000, byte));
    file.insert(file.begin(), header.begin(), header.begin() + 12);
    EXPECT_THAT(error_from([&] { read_state(file, [](StateVisitor&) {}); }), HasSubstr("damaged"));
  }
}

TEST(State, WhosePastIsImpossibleSaysSoAndIsNotReplayedForEver) {
  Rig rig;
  rig.run("machine zx48\nwait 100c\nset hl 1\nwait 100c");
  const Bytes good = rig.bench.emulator().save_state(Ticks{1000});
  Bytes cbor = inflated(ByteView(good).subspan(12), max_file_size);
  const std::string_view key = "input0.name";
  const auto found = std::search(cbor.begin(), cbor.end(), key.begin(), key.end());
  ASSERT_NE(found, cbor.end());
  found[std::ssize(key) + 1] = '?';
  Bytes file = deflated(cbor);
  file.insert(file.begin(), good.begin(), good.begin() + 12);
  write_file("state", file);
  EXPECT_THAT(rig.failure_of("load state\ngoto 150"), HasSubstr("there is no register '?l'"));
  rig.bench.emulator().replay_to_frame(9);
  EXPECT_EQ(rig.machine().frames(), 0);
}

TEST(State, NamesItsFirmwareWhenThatIsMissing) {
  write_file("odd.rom", Bytes(0x4000, 0x76));
  Rig rig;
  rig.run("machine zx48 --rom odd.rom\nsave state\nload state");
  EXPECT_THAT(Rig().failure_of("load state"),
              HasSubstr("3: test:1: state: it was saved with the firmware odd.rom"));
}

}  // namespace
}  // namespace tricycle::test
