#include "media/recording.hpp"

#include <algorithm>
#include <utility>

#include "media/csw.hpp"
#include "media/mc10/cassette.hpp"
#include "media/mc10/formats.hpp"
#include "media/spectrum/formats.hpp"
#include "media/spectrum/rom_block.hpp"
#include "media/wav.hpp"
#include "support/error.hpp"

namespace tricycle::media {
namespace {

/// Returns whether a block of that platform's firmware can be heard.
bool hear_as(Platform platform, const Recording& recording, Image& image) {
  image.platform = platform;
  image.warnings.clear();
  image.tape.reset();
  image.tape = std::make_shared<Tape>(
      platform == Platform::mc10
          ? mc10::parse_recording(Recording(recording).at_rate(mc10::tape_rate), image.warnings)
          : spectrum::parse_recording(Recording(recording).at_rate(spectrum::tape_rate),
                                      image.warnings));
  return std::any_of(image.tape->blocks.begin(), image.tape->blocks.end(),
                     [](const TapeBlock& block) { return !block.data.empty(); });
}

void hear(const Recording& recording, Image& image, std::optional<Platform> wanted,
          std::optional<Platform> if_unheard) {
  // A Spectrum's block is the surer sign: its pilot tone has no like on an MC-10 tape.
  for (const Platform platform : {Platform::spectrum, Platform::mc10}) {
    if (wanted.value_or(platform) == platform && hear_as(platform, recording, image)) return;
  }
  if (!wanted) {
    if (!if_unheard) {
      throw bad_input(
          "no block of a Spectrum or MC-10 tape can be heard in this recording; with --machine it "
          "is played as it is");
    }
    hear_as(*if_unheard, recording, image);
  }
  image.warnings.emplace_back(
      "no block that this machine's firmware could load can be heard in it; it is played as it is");
}

}  // namespace

Recording Recording::at_rate(u32 other) && {
  u64 remainder = 0;
  for (u32& pulse : pulses) {
    remainder += u64{pulse} * other;
    pulse = static_cast<u32>(std::min<u64>(remainder / rate, 0xFFFFFFFF));
    remainder %= rate;
  }
  return {other, std::move(pulses)};
}

void add_heard_gap(TapeBuilder& tape, u32 length) {
  tape.add_gap(std::min(length / (tape.tape().rate / 1000), 60'000U));
}

void read_wav(Image& image, std::optional<Platform> wanted) {
  const Recording recording{mc10::tape_rate, pulses_in_wav(image.bytes, mc10::tape_rate)};
  // A saved state holds the image's bytes. These give the same tape, in a fraction of the room.
  image.bytes = csw_of(recording);
  hear(recording, image, wanted, std::nullopt);
}

void read_csw(Image& image, std::optional<Platform> wanted) {
  hear(parse_csw(image.bytes), image, wanted, Platform::spectrum);
}

}  // namespace tricycle::media
