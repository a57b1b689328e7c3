// Blits of real programs, as Thomas Harte recorded them with Clock Signal. That model had no
// pipeline, so they are evidence for the words written, but not for their time.
#include <gtest/gtest.h>

#include "cores/amiga/blitter_area.hpp"
#include "helpers/places.hpp"
#include "vectors/json_file.hpp"

namespace tricycle::test {
namespace {

using AddressAndWord = std::pair<u32, u16>;

/// Gathers the accesses that follow each BLTSIZE, and then makes that blit.
class BlitReplay {
 public:
  int blits = 0;

  void take(const vectors::Json& event) {
    const std::string name = event[0];
    if (event.size() == 3) {
      accesses_.push_back({name == "write", {event[1], event[2]}});
      return;
    }
    finish();
    blitter_.write(offsets_.at(name), event[1]);
  }

  void finish() {
    if (!blitter_.is_running()) return;
    // Memory starts as the first access to each word shows it. A word that is written before it is
    // read starts as anything but what is written.
    std::map<u32, u16> expected;
    for (const auto& [is_write, access] : accesses_) {
      const auto [address, value] = access;
      if (!expected.contains(address)) ram_.write(address, is_write ? low_word(~value) : value);
      if (is_write || !expected.contains(address)) expected[address] = value;
    }
    while (blitter_.is_running()) blitter_.step<amiga::Logging::on>(ram_);
    for (const auto& [address, value] : expected) {
      ASSERT_EQ(ram_.read(address), value) << "blit " << blits << " at " << address;
    }
    accesses_.clear();
    ++blits;
  }

 private:
  const std::map<std::string, u16> offsets_{
      {"bltcon0", 0x40}, {"bltcon1", 0x42}, {"bltafwm", 0x44}, {"bltalwm", 0x46},
      {"bltcpth", 0x48}, {"bltcptl", 0x4A}, {"bltbpth", 0x4C}, {"bltbptl", 0x4E},
      {"bltapth", 0x50}, {"bltaptl", 0x52}, {"bltdpth", 0x54}, {"bltdptl", 0x56},
      {"bltsize", 0x58}, {"bltcmod", 0x60}, {"bltbmod", 0x62}, {"bltamod", 0x64},
      {"bltdmod", 0x66}, {"bltcdat", 0x70}, {"bltbdat", 0x72}, {"bltadat", 0x74}};
  Bytes bytes_ = Bytes(512 << 10);
  amiga::ChipRam ram_{bytes_};
  amiga::Blitter blitter_;
  std::vector<std::pair<bool, AddressAndWord>> accesses_;
};

class AmigaBlitter : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, AmigaBlitter,
                         testing::Values("gadget_toggle", "icon_highlight", "inclusive_fills",
                                         "ram_disk_open", "sector_decode", "spindizzy_worlds",
                                         "spots", "window_drag", "window_resize"),
                         [](const auto& instance) { return instance.param; });

TEST_P(AmigaBlitter, WritesTheRecordedWords) {
  NEEDS_SHARED();
  std::string name = GetParam();
  std::replace(name.begin(), name.end(), '_', '-');
  BlitReplay replay;
  for (const vectors::Json& event :
       vectors::read_json(shared("amiga/blitter/" + name + ".json.gz"))) {
    ASSERT_NO_FATAL_FAILURE(replay.take(event));
  }
  replay.finish();
  EXPECT_GT(replay.blits, 0);
}

}  // namespace
}  // namespace tricycle::test
