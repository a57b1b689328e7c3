// What the panels share: the window's state, and the things that a user can ask for.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "emulator/workbench.hpp"
#include "ui/file_dialog.hpp"
#include "ui/settings.hpp"

namespace tricycle::ui {

struct ProgramQuestion {
  std::vector<Path> files;
  std::vector<std::string> programs;
  int chosen = 0;
};

struct Message {
  std::string title;
  std::string text;
};

class App {
 public:
  explicit App(Workbench& workbench, Settings remembered = {});
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App() { bench.notify = std::move(tell_terminal_); }

  Workbench& bench;
  Settings settings;  ///< The window saves what is set.
  FileDialog dialog;
  std::optional<ProgramQuestion> question;
  std::optional<Message> message;  ///< Shown until it is dismissed.
  bool paused = false;
  bool turbo = false;  ///< As fast as the host can go.
  bool rewinding = false;
  bool debugging = false;
  bool full_screen = false;
  bool has_mouse_captured = false;
  bool showing_keys = false;
  bool quitting = false;

  [[nodiscard]] bool is_asking() const { return dialog.is_open() || question || message; }
  /// The machine stands still behind a dialogue too.
  [[nodiscard]] bool is_halted() const { return paused || is_asking(); }
  [[nodiscard]] bool shows_debugger() const { return debugging && bench.has_machine(); }
  [[nodiscard]] std::string title() const;
  /// The last thing that the workbench had to say, for a few seconds.
  [[nodiscard]] std::string news() const;

  /// What to press for one of our function keys: with Ctrl, if the machine has that key too
  /// and the debugger is closed.
  [[nodiscard]] std::string shortcut(const std::string& key) const;
  [[nodiscard]] bool shortcuts_need_control() const;

  /// Adds to any message that has not been dismissed yet.
  void show_message(std::string title, std::string text);
  /// Shows any Error, and carries on.
  void attempt(const std::function<void()>& action);

  /// Writes the settings that have changed, and shows what is wrong with their file.
  void keep_settings();

  /// Opening it pauses the machine, and closing it plays on.
  void toggle_debugger();
  void ask_to_open();
  void ask_to_insert(std::optional<int> drive = {});
  void insert_next_disk();
  /// Asks which program to start, if that is in doubt.
  void open(const std::vector<Path>& files, const std::string& program = {});
  void open_demo();
  /// Powers on `model`, with the tapes that are in the deck if `with_tapes` is set.
  void start(const Model& model, bool with_tapes);
  void save_state();
  void save_screenshot();
  /// In the current folder, and never over another file.
  void save_new_file(const std::string& name, const Bytes& bytes);

 private:
  [[nodiscard]] std::string file_stem() const;

  std::function<void(const std::string&)> tell_terminal_;
  std::string news_;
  std::chrono::steady_clock::time_point news_expires_;
};

}  // namespace tricycle::ui
