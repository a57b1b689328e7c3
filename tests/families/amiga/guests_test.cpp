// The programs of tests/guest/amiga, against what vAmiga 4.5 stored or drew with the same ROMs.
// docs/accuracy-amiga.md gives the evidence for each difference that is listed here.
#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include "helpers/amiga.hpp"
#include "helpers/places.hpp"
#include "helpers/rig.hpp"

namespace tricycle::test {
namespace {

/// By the index of a word: ours less vAmiga's.
std::map<int, int> known_differences_in_words(const std::string& name) {
  const std::map<std::string, std::map<int, int>> known{
      // With no channel in use, vAmiga leaves BZERO set whatever the result.
      {"blitter_zero", {{4, -0x2000}, {5, -0x2000}, {6, -0x2000}, {7, -0x2000}}},
      // vAmiga's Copper goes on in an odd slot, if that is when it is switched on.
      {"dma_switched_on", {{1, 1}}},
      // STOP looks for an interrupt every four clocks, and in vAmiga every two.
      {"interrupt_from_stop",
       {{1, 1}, {3, 1}, {5, 1}, {7, 1}, {9, 1}, {11, 1}, {13, 1}, {15, 1}, {17, 1}, {19, 1}}},
  };
  return known.contains(name) ? known.at(name) : std::map<int, int>{};
}

std::set<int> known_differences_in_lines(const std::string& name) {
  const std::map<std::string, std::set<int>> known{
      // vAmiga ignores a change to dual playfield that is undone before the line ends.
      // And at a change of resolution, it leaves a word that has begun at its old speed.
      {"planes_mid_line_mode",
       {0x2D, 0x2E, 0x2F, 0x30, 0x31, 0x32, 0x33, 0x34, 0x3F, 0x40, 0x41, 0x42,
        0x43, 0x44, 0x45, 0x46, 0x48, 0x49, 0x4A, 0x4B, 0x4C, 0x4D, 0x4E, 0x4F}},
      // vAmiga loses a fetch that falls after the end of the line.
      {"planes_overscan", {0x56, 0x57, 0x5A, 0x5B, 0x9E, 0x9F, 0xA2, 0xA3}},
  };
  return known.contains(name) ? known.at(name) : std::set<int>{};
}

std::vector<std::string> recorded_guests(const std::string& extension) {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(in_tests("peers/amiga"))) {
    if (file.path().extension() == extension) names.insert(file.path().stem());
  }
  return {names.begin(), names.end()};
}

class AmigaGuest : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    rig.run(amiga_with(GetParam()) + "wait 14f\nexpect peekw(0x400) == 0x600D");
  }

  static std::string recording(const std::string& extension) {
    return in_tests("peers/amiga/" + GetParam() + extension);
  }

  Rig rig;
};

class AmigaWords : public AmigaGuest {};
class AmigaPicture : public AmigaGuest {};

constexpr auto name_of_guest = [](const auto& instance) { return instance.param; };
INSTANTIATE_TEST_SUITE_P(, AmigaWords, testing::ValuesIn(recorded_guests(".txt")), name_of_guest);
INSTANTIATE_TEST_SUITE_P(, AmigaPicture, testing::ValuesIn(recorded_guests(".png")), name_of_guest);

TEST_P(AmigaWords, AreVAmigas) {
  std::ifstream theirs(recording(".txt"));
  std::map<int, int> differences;
  int count = 0;
  for (int value = 0; theirs >> std::hex >> value; ++count) {
    const auto ours = static_cast<int>(rig.value(fmt::format("peekw(0x404 + 2 * {})", count)));
    if (ours != value) differences[count] = ours - value;
  }
  EXPECT_GT(count, 0);
  EXPECT_EQ(rig.value("peekw(0x402)"), count);
  EXPECT_EQ(differences, known_differences_in_words(GetParam()));
}

// vAmiga's picture has each line once. It blanks our first line and our last four columns.
TEST_P(AmigaPicture, IsVAmigas) {
  constexpr int first_line = 25;
  const RgbImage ours = rig.machine().video().screenshot();
  const RgbImage theirs = decode_png(read_file(recording(".png")));
  ASSERT_EQ(theirs.width, ours.width);
  ASSERT_EQ(theirs.height * 2, ours.height);
  std::set<int> lines;
  for (int y = 1; y < theirs.height; ++y) {
    for (int x = 0; x < theirs.width - 4; ++x) {
      if (ours.at(x, 2 * y) != theirs.at(x, y)) lines.insert(first_line + y);
    }
  }
  EXPECT_EQ(lines, known_differences_in_lines(GetParam()));
}

TEST(AmigaGuests, AllHaveARecording) {
  std::set<std::string> left;
  for (const auto& file : std::filesystem::directory_iterator(in_tests("guest/amiga"))) {
    if (file.path().extension() == ".s") left.insert(file.path().stem());
  }
  for (const char* extension : {".txt", ".png"}) {
    for (const std::string& name : recorded_guests(extension)) left.erase(name);
  }
  EXPECT_THAT(left, testing::ElementsAre("busy", "waiting"));
}

}  // namespace
}  // namespace tricycle::test
