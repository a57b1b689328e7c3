// Fuse and FS-UAE have no setting that ends a run at a given frame. Each is started with a small
// library in LD_PRELOAD, which stands in for a function that it calls once a frame.
#pragma once

#include <cstdlib>
#include <string>

#include <dlfcn.h>

namespace tricycle::bench {

inline std::string hook_setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// The function of that name in the libraries that the peer has loaded.
template <class Function>
Function* library_function(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// Writes an SDL surface to $PICTURE.bmp. The calls are the same in SDL 1.2 and SDL 2.
inline void save_surface(void* surface) {
  if (hook_setting("PICTURE").empty()) return;
  const std::string name = hook_setting("PICTURE") + ".bmp";
  void* file =
      library_function<void*(const char*, const char*)>("SDL_RWFromFile")(name.c_str(), "wb");
  library_function<int(void*, void*, int)>("SDL_SaveBMP_RW")(surface, file, 1);
}

}  // namespace tricycle::bench
