// The formats of image, and how each is told from the others.
#pragma once

#include <string_view>

#include "media/image.hpp"

namespace tricycle::media {

struct Format {
  std::string_view name;
  std::string_view extension;
  std::optional<Platform> platform;  ///< Nothing if only reading it can tell.
  bool (*recognises)(ByteView);
  /// Null for a format that is known only in order to be named.
  void (*read)(Image&, std::optional<Platform> wanted);
};

// Null if there is none.
const Format* format_by_content(ByteView file);
const Format* format_by_name(std::string_view name);

/// By content, or failing that by name. Throws, saying what the file is, if it is not to be run.
const Format& format_of(const Image& image);

}  // namespace tricycle::media
