// Prints $MARK after FS-UAE's $FIRST_FRAME and $LAST_FRAME, and then ends it. At each of
// $FIRE_FRAMES the joystick's button goes down or up. FS-UAE draws each frame into memory; what
// would then copy and scale it for a window does nothing here.
#include <atomic>
#include <cstdio>
#include <iterator>
#include <set>
#include <sstream>

#include <SDL.h>

#include "hook.hpp"

namespace tricycle::bench {
namespace {

std::atomic<bool> has_new_event;
std::atomic<SDL_Surface*> last_surface;

/// The right Ctrl key is the button of a joystick on the keyboard.
void change_fire_button() {
  static bool is_down = false;
  is_down = !is_down;
  SDL_Event event{};
  event.type = is_down ? SDL_KEYDOWN : SDL_KEYUP;
  event.key.state = is_down ? SDL_PRESSED : SDL_RELEASED;
  event.key.keysym.scancode = SDL_SCANCODE_RCTRL;
  event.key.keysym.sym = SDLK_RCTRL;
  SDL_PushEvent(&event);
  has_new_event = true;
}

void count_frame() {
  static const int first = std::stoi(hook_setting("FIRST_FRAME"));
  static const int last = std::stoi(hook_setting("LAST_FRAME"));
  static std::istringstream list(hook_setting("FIRE_FRAMES"));
  static const std::set<int> fire_frames(std::istream_iterator<int>(list), {});
  static int frame = 0;

  ++frame;
  if (fire_frames.contains(frame)) change_fire_button();
  if (frame == first || frame == last) std::fprintf(stderr, "%s\n", hook_setting("MARK").c_str());
  if (frame == last) {
    save_surface(last_surface);
    std::_Exit(0);
  }
}

}  // namespace
}  // namespace tricycle::bench

// NOLINTBEGIN(readability-identifier-naming): GLib's and SDL's names
extern "C" {

/// The emulation's thread tells the window's of each frame.
void g_cond_signal(void* condition) {
  using namespace tricycle::bench;
  static auto* const signal = library_function<void(void*)>("g_cond_signal");
  count_frame();
  signal(condition);
}

/// The window's thread looks at its events only when its wait for a frame runs out.
int g_cond_wait_until(void* condition, void* mutex, Sint64 end) {
  using namespace tricycle::bench;
  static auto* const wait = library_function<int(void*, void*, Sint64)>("g_cond_wait_until");
  return has_new_event.exchange(false) ? 0 : wait(condition, mutex, end);
}

int SDL_UpdateTexture(SDL_Texture* /*texture*/, const SDL_Rect* rect, const void* pixels,
                      int pitch) {
  SDL_FreeSurface(tricycle::bench::last_surface.exchange(SDL_CreateRGBSurfaceWithFormatFrom(
      const_cast<void*>(pixels), rect->w, rect->h, 32, pitch, SDL_PIXELFORMAT_RGB888)));
  return 0;
}

int SDL_RenderClear(SDL_Renderer* /*renderer*/) { return 0; }

int SDL_RenderCopy(SDL_Renderer* /*renderer*/, SDL_Texture* /*texture*/,
                   const SDL_Rect* /*srcrect*/, const SDL_Rect* /*dstrect*/) {
  return 0;
}

void SDL_RenderPresent(SDL_Renderer* /*renderer*/) {}
}
// NOLINTEND(readability-identifier-naming)
