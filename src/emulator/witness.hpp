// Follows what is opened and run on a workbench, to keep a record of it.
#pragma once

#include "emulator/emulator.hpp"
#include "emulator/synthesizer.hpp"

namespace tricycle {

class Witness {
 public:
  virtual ~Witness() = default;

  /// `images` is empty for a saved state. `crc32` is of the state, or of the images end to end.
  virtual void has_read(const Path& /*file*/, u32 /*crc32*/,
                        std::span<const media::Image> /*images*/) {}
  /// `next` is about to take the place of the machine that was running, if there was one.
  /// `files` are what it was opened from; none if it is empty, or was not made from files.
  virtual void will_start(Emulator& /*next*/, std::span<const Path> /*files*/,
                          const std::string& /*program*/) {}

  // Around each stretch of a run. A stretch never goes past the end of a frame.
  virtual void will_run(Emulator& /*emulator*/) {}
  /// It may throw, to end the run.
  virtual void has_run(Emulator& /*emulator*/, const SoundSpan& /*sound*/) {}
};

}  // namespace tricycle
