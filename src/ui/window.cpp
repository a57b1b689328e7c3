#include "ui/window.hpp"

#include <utility>

#include <SDL.h>

#include "ui/controllers.hpp"
#include "ui/debugger/view.hpp"
#include "ui/display.hpp"
#include "ui/keyboard.hpp"
#include "ui/mouse.hpp"
#include "ui/panels.hpp"
#include "ui/player.hpp"
#include "ui/remote_control.hpp"

namespace tricycle::ui {
namespace {

class Window {
 public:
  Window(debug::Debugger& debugger, bool in_debugger)
      : app_(debugger.bench(), Settings(settings_file())),
        player_(debugger),
        debugger_(app_, debugger, display_) {
    app_.debugging = app_.paused = in_debugger;
  }

  void run(const std::vector<Path>& to_open, debug::FrontEnd* remote) {
    player_.remote = remote;
    if (!to_open.empty()) app_.open(to_open);
    while (!app_.quitting) {
      if (remote != nullptr) serve_remote(app_, *remote);
      handle_events(remote != nullptr || is_playing() || app_.rewinding || transport().has_work());
      app_.attempt([&] { move_machine(); });
      debugger_.work();
      draw();
      if (!ImGui::IsAnyMouseDown()) app_.keep_settings();  // not at every step of a slider
    }
    debugger_.remember();
    app_.keep_settings();
  }

 private:
  Transport& transport() { return debugger_.desk().transport; }
  [[nodiscard]] bool is_playing() const { return app_.bench.has_machine() && !app_.is_halted(); }

  void move_machine() {
    if (!app_.bench.has_machine()) return player_.rest();
    app_.bench.emulator().keep_history();
    if (app_.rewinding && !app_.is_asking()) return player_.rewind();
    if (!is_playing()) return player_.rest();
    // A player who has gone back wants another try. In the debugger, the same again is wanted.
    const bool has_client = player_.remote != nullptr && player_.remote->has_client();
    if (!app_.debugging && !has_client) app_.bench.emulator().forget_future();
    if (const auto stop = player_.advance([&] { return held_keys(); })) {
      app_.debugging = true;
      transport().arrive(*stop);
    }
  }

  KeySet held_keys() {
    Machine& machine = app_.bench.machine();
    return keyboard_.keys(machine) | mouse_.update(app_.bench.emulator()) |
           controllers_.keys(machine);
  }

  void handle_events(bool is_busy) {
    // With nothing running, sleep until something happens. Dear ImGui takes a few frames to settle.
    constexpr int settling_frames = 3;
    constexpr int idle_milliseconds = 500;
    if (is_busy || frames_to_settle_ > 0) {
      frames_to_settle_ = is_busy ? settling_frames : frames_to_settle_ - 1;
    } else {
      SDL_WaitEventTimeout(nullptr, idle_milliseconds);
    }
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      frames_to_settle_ = settling_frames;
      handle(event);
      // Dear ImGui 1.86 looks at its keys once a frame, so it would miss a quick tap.
      if (event.type == SDL_KEYDOWN && !has_machine_the_keys()) break;
    }
  }

  [[nodiscard]] bool has_machine_the_keys() const {
    return is_playing() && !(app_.debugging && ImGui::GetIO().WantTextInput);
  }

  void handle(const SDL_Event& event) {
    if (mouse_.handle(event)) return;
    Display::forward(event);
    follow_capture(event);
    controllers_.handle(event);
    if (event.type == SDL_QUIT) app_.quitting = true;
    if (event.type == SDL_DROPFILE) {
      app_.open({event.drop.file});
      SDL_free(event.drop.file);
    }
    if (event.type == SDL_KEYUP && event.key.keysym.sym == SDLK_F7) app_.rewinding = false;
    if (event.type == SDL_KEYDOWN) {
      const bool is_debugging =
          app_.shows_debugger() && !app_.is_asking() && !app_.has_mouse_captured;
      if (is_debugging && debugger_.take_key(event.key)) return;
      if (event.key.repeat == 0 && take_shortcut(event.key.keysym)) return;
    }
    if (!has_machine_the_keys()) return keyboard_.release_all();
    keyboard_.handle(event, app_.bench.machine(), app_.arrows_are_joystick);
  }

  bool take_shortcut(const SDL_Keysym& key) {
    if (key.sym == SDLK_RETURN && (key.mod & KMOD_LALT) != 0) {
      app_.full_screen = !app_.full_screen;
      return true;
    }
    const bool is_ours = !app_.shortcuts_need_control() || (key.mod & KMOD_CTRL) != 0;
    if (!is_ours && key.sym >= SDLK_F1 && key.sym <= SDLK_F10) return false;
    switch (key.sym) {
      case SDLK_F1: app_.showing_keys = !app_.showing_keys; return true;
      case SDLK_F2: app_.save_state(); return true;
      case SDLK_F3: app_.ask_to_open(); return true;
      case SDLK_F4: app_.insert_next_disk(); return true;
      case SDLK_F7: app_.rewinding = true; return true;
      case SDLK_F8: app_.toggle_debugger(); return true;
      case SDLK_F11: app_.has_mouse_captured = !app_.has_mouse_captured; return true;
      case SDLK_F12: app_.save_screenshot(); return true;
      case SDLK_PAUSE: app_.paused = !app_.paused; return true;
      default: return false;
    }
  }

  /// The click that captures the mouse is not the guest's.
  void follow_capture(const SDL_Event& event) {
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      click_is_on_picture_ = !app_.debugging && !ImGui::GetIO().WantCaptureMouse;
    } else if (event.type == SDL_MOUSEBUTTONUP && std::exchange(click_is_on_picture_, false)) {
      app_.has_mouse_captured = !ImGui::GetIO().WantCaptureMouse;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
      app_.has_mouse_captured = false;
    }
  }

  void draw() {
    display_.set_title(app_.title());
    display_.set_full_screen(app_.full_screen);
    if (!app_.bench.has_machine() || !app_.bench.machine().has_mouse() || app_.is_halted()) {
      app_.has_mouse_captured = false;
    }
    mouse_.set_captured(app_.has_mouse_captured);
    display_.begin_frame();
    draw_menu_bar(app_, debugger_);
    draw_status_bar(app_);
    if (app_.shows_debugger()) {
      debugger_.draw();
    } else if (app_.bench.has_machine()) {
      display_.show_picture(app_.bench.machine().screenshot());
    } else {
      draw_start_page(app_);
    }
    draw_key_help(app_);
    app_.dialog.draw();
    draw_program_box(app_);
    draw_message_box(app_);
    display_.end_frame();
  }

  Display display_;
  App app_;
  Player player_;
  DebuggerView debugger_;
  Keyboard keyboard_;
  Mouse mouse_;
  Controllers controllers_;
  bool click_is_on_picture_ = false;
  int frames_to_settle_ = 3;
};

}  // namespace

void run_window(debug::Debugger& debugger, const std::vector<Path>& to_open, bool in_debugger,
                debug::FrontEnd* remote) {
  Window(debugger, in_debugger).run(to_open, remote);
}

}  // namespace tricycle::ui
