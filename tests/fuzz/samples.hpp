// Small valid files, and a folder that holds them.
#pragma once

#include <map>
#include <string>

#include "support/files.hpp"

namespace tricycle::fuzz {

/// By file name.
const std::map<std::string, Bytes>& samples();

/// While it lasts, the working folder is a new one with the samples in it, and so is the home of
/// the user's data.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// Quicker than `write_file`, which waits for the disk.
  static void put(const std::string& name, ByteView bytes);

  /// Throws if a path in the text could lead out of the folder, however it were quoted or encoded.
  static void check_confined(ByteView text);

 private:
  Path before_ = std::filesystem::current_path();
  Path folder_;
};

}  // namespace tricycle::fuzz
