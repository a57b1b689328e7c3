// The figures here are the published ones, which the programs in programs_test.cpp also assert.
#include <gmock/gmock.h>

#include "cores/ula/port.hpp"
#include "cores/ula/video.hpp"

namespace tricycle::ula {
namespace {

using testing::ElementsAre;

std::vector<int> waits_from(const Timing& timing, int clock) {
  std::vector<int> waits(10);
  for (int& wait : waits) wait = timing.contention(clock++);
  return waits;
}

TEST(UlaTiming, ContentionStartsAndEndsOnTheMeasuredClocks) {
  EXPECT_THAT(waits_from(timing_48k, 14334), ElementsAre(0, 6, 5, 4, 3, 2, 1, 0, 0, 6));
  EXPECT_THAT(waits_from(timing_128k, 14360), ElementsAre(0, 6, 5, 4, 3, 2, 1, 0, 0, 6));
  EXPECT_THAT(waits_from(timing_48k, 57239), ElementsAre(6, 5, 4, 3, 2, 1, 0, 0, 0, 0));
  EXPECT_EQ(timing_48k.contention(14335 + 192 * 224), 0);
  EXPECT_EQ(timing_48k.frame_length(), 69888);
  EXPECT_EQ(timing_128k.frame_length(), 70908);
}

class UlaVideo : public testing::Test {
 protected:
  void draw_to(int clock) { video.draw_to(clock, screen, canvas); }

  void finish_frame() {
    draw_to(timing_48k.frame_length());
    video.start_frame();
  }

  [[nodiscard]] u8 pixel(int x, int y) const {
    return canvas.picture().pixels()[y * picture_width + x];
  }
  [[nodiscard]] u8 paper_pixel(int x, int y) const {
    return pixel(border_size + x, border_size + y);
  }

  std::array<u8, screen_size> screen{};
  Canvas canvas;
  Video video{timing_48k};
};

TEST_F(UlaVideo, FloatingBusShowsEachFetch) {
  screen[0] = 1;
  screen[0x1800] = 2;
  screen[1] = 3;
  screen[0x1801] = 4;
  screen[2] = 5;
  std::vector<int> seen;
  for (int clock = 14337; clock <= 14346; ++clock)
    seen.push_back(floating_bus(timing_48k, clock, screen));
  EXPECT_THAT(seen, ElementsAre(255, 1, 2, 3, 4, 255, 255, 255, 255, 5));
}

TEST_F(UlaVideo, BitmapAndAttributeAreFetchedOnTheirOwnClocks) {
  screen[0] = 0x80;
  screen[0x1800] = 0x01;
  draw_to(14339);
  screen[0] = 0x00;
  screen[0x1800] = 0x5A;  // bright red on magenta
  finish_frame();
  EXPECT_EQ(paper_pixel(0, 0), 8 + 2);
  EXPECT_EQ(paper_pixel(1, 0), 8 + 3);
}

TEST_F(UlaVideo, FlashSwapsInkAndPaperEverySixteenFrames) {
  screen[0x1800] = 0x80 | 0x08 | 0x02;
  for (int frame = 0; frame < 64; ++frame) {
    finish_frame();
    EXPECT_EQ(paper_pixel(0, 0), frame / 16 % 2 == 0 ? 1 : 2) << frame;
  }
}

TEST_F(UlaVideo, DrawsEveryPixelOfTheBorder) {
  video.set_border(5);
  finish_frame();
  EXPECT_EQ(std::ranges::count(canvas.picture().pixels(), 5), 352 * 296 - 256 * 192);
}

TEST(UlaPort, ReadsTheHalfRowsThatAreSelected) {
  Port port;
  port.set_key(1, 0, true);
  port.set_key(5, 4, true);
  EXPECT_EQ(port.read(0xFD, {}), 0xBE);
  EXPECT_EQ(port.read(0xFE, {}), 0xBF);
  EXPECT_EQ(port.read(0x00, {}), 0xAE);
}

TEST(UlaPort, CapsVAndBGhostSpace) {
  Port port;
  port.set_key(0, 0, true);
  port.set_key(0, 4, true);
  port.set_key(7, 4, true);
  EXPECT_EQ(port.read(0x7F, {}) & 0x1F, 0x0E);
}

TEST(UlaPort, IdleEarFollowsTheOutputAsPutnikMeasured) {
  for (const bool issue_2 : {false, true}) {
    Port port;
    SoundSink sound;
    port.set_issue_2(issue_2);
    std::vector<bool> ear;
    for (int bits = 0; bits < 4; ++bits) {
      port.write(low_byte(bits << 3), Time{}, sound);
      ear.push_back(bit(port.read(0xFF, {}), 6));
    }
    EXPECT_THAT(ear, ElementsAre(false, issue_2, true, true));
    EXPECT_FALSE(bit(port.read(0xFF, false), 6));
  }
}

}  // namespace
}  // namespace tricycle::ula
