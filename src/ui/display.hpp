// The host's window and renderer, with Dear ImGui set up on them.
#pragma once

#include <memory>
#include <string>

#include <SDL.h>

#include "support/rgb_image.hpp"

namespace tricycle::ui {

class Display {
 public:
  /// Throws if there is no display.
  Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  static void forward(const SDL_Event& event);
  void set_title(const std::string& title);
  void set_full_screen(bool full_screen);
  /// Makes text and panels this many times as large; 0 suits the display.
  void set_scale(int scale);
  /// The window's size, before scaling. It is kept within the desktop.
  [[nodiscard]] SDL_Point size() const;
  void resize(SDL_Point size);
  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }

  /// Keeps this height free under the picture. The window grows by it when it first appears.
  void set_footer(int height);

  void begin_frame() const;
  /// Centres the picture between the bars, at the largest whole scale that fits. One that has its
  /// lines doubled already takes any scale.
  void show_picture(const RgbImage& picture);
  void end_frame();

 private:
  template <class T>
  using Owned = std::unique_ptr<T, void (*)(T*)>;

  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() { SDL_Quit(); }
  };

  [[nodiscard]] SDL_Rect desktop() const;
  void make_room(SDL_Point picture);

  Library library_;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
  SDL_Point texture_size_{};
  SDL_Rect picture_place_{};  ///< Empty when there is no picture in this frame.
  int footer_ = 0;
  int scale_ = 1;
  int suitable_scale_ = 0;  ///< Worked out at first need.
  bool full_screen_ = false;
  u64 last_shown_ = 0;  ///< In milliseconds.
};

}  // namespace tricycle::ui
