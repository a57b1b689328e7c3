// The framing and the encodings of the Debug Adapter Protocol.
#pragma once

#include <optional>
#include <string>

#include "cores/base/types.hpp"

namespace tricycle::debug::dap {

/// With its Content-Length header.
std::string framed(std::string_view body);

class MessageReader {
 public:
  void add(std::string_view bytes) { pending_ += bytes; }
  /// The next whole body. Throws for a bad header, and then looks for the one after it.
  std::optional<std::string> next();

 private:
  std::string pending_;
};

}  // namespace tricycle::debug::dap
