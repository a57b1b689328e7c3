#include "emulator/convert.hpp"

#include "emulator/synthesizer.hpp"
#include "machines/tape_deck.hpp"
#include "support/binary.hpp"
#include "support/text.hpp"
#include "support/wav_writer.hpp"

namespace tricycle {
namespace {

void write_wav(const media::Image& image, const Path& out) {
  constexpr int sample_rate = 44100;
  constexpr i32 loudness = 24000;
  const i64 rate = image.tape->rate;
  SoundSink sound;
  TapeDeck deck({rate, loudness, false}, sound);
  deck.insert(image.tape);
  Synthesizer synthesizer;
  WavWriter wav(out, sample_rate);
  const Ticks slice{rate / 50};
  const Time end{static_cast<i64>(image.tape->seconds() * static_cast<double>(rate))};
  // An endless tape is played once.
  for (Time from; from < end || (deck.has_signal_left() && !image.tape->repeats_from);
       from += slice) {
    deck.play();
    deck.run_to(from + slice);
    wav.add(synthesizer.render({sound.steps(), from, from + slice, rate}, sample_rate));
    sound.clear();
  }
  wav.finish();
}

}  // namespace

std::optional<media::Platform> platform_of_extension(const Path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".adf" ? media::Platform::amiga : media::platform_of_plain_tape(extension);
}

void convert(const media::Image& image, const Path& out) {
  const std::string extension = lower_case(out.extension().string());
  if (image.disk) {
    if (extension != ".adf") throw bad_input("{}: a disk converts to .adf", out.string());
    return write_file(out, media::file_of(*image.disk));
  }
  if (!image.tape)
    throw bad_input("{}: only tapes, listings and disks can be converted", image.name);
  if (extension == ".wav") return write_wav(image, out);

  Bytes bytes;
  if (extension == ".bas" || extension == ".txt") {
    append(bytes, at_place(image.name, [&] { return image.as_listing(); }));
  } else if (platform_of_extension(out) == image.platform) {
    bytes = at_place(image.name, [&] { return image.as_plain_tape(); });
  } else {
    throw bad_input("{}: this tape converts to .wav, .bas, .txt or {}", out.string(),
                    media::plain_tape_extension(image.platform));
  }
  write_file(out, bytes);
}

}  // namespace tricycle
