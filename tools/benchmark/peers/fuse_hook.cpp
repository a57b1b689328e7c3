// Ends Fuse after $LAST_FRAME frames. It looks for events once at the end of each.
#include "hook.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): SDL's name
extern "C" int SDL_PollEvent(void* /*event*/) {
  using namespace tricycle::bench;
  static int frames_left = std::stoi(hook_setting("LAST_FRAME"));
  if (--frames_left > 0) return 0;
  save_surface(library_function<void*()>("SDL_GetVideoSurface")());
  std::_Exit(0);
}
