// What a script has looked at, for a trace to keep.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace tricycle::script {

struct Checkpoint {
  enum class Kind { picture, text, value };

  Kind kind;
  std::string name;
  std::string value;  ///< Empty for a picture, which is the machine's last.
};

/// It is given nothing for an `expect`, which does its own checking.
using CheckpointListener = std::function<void(const std::optional<Checkpoint>&)>;

}  // namespace tricycle::script
