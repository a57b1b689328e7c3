#include "ui/app.hpp"

#include <utility>

#include "emulator/sources.hpp"
#include "support/error.hpp"
#include "ui/full_keyboard.hpp"

namespace tricycle::ui {

App::App(Workbench& workbench, Settings remembered)
    : bench(workbench),
      settings(std::move(remembered)),
      tell_terminal_(std::move(workbench.notify)) {
  bench.notify = [this](const std::string& notice) {
    tell_terminal_(notice);
    news_ = notice;
    news_expires_ = std::chrono::steady_clock::now() + std::chrono::seconds(6);
  };
}

std::string App::title() const {
  if (!bench.has_machine()) return "Tricycle";
  const std::string name = bench.emulator().image_name();
  return (name.empty() ? bench.emulator().model().title : name) + " - Tricycle";
}

std::string App::news() const {
  return std::chrono::steady_clock::now() < news_expires_ ? news_ : "";
}

bool App::shortcuts_need_control() const {
  return bench.has_machine() && !debugging && has_full_keyboard(bench.machine());
}

std::string App::shortcut(const std::string& key) const {
  return shortcuts_need_control() ? "Ctrl+" + key : key;
}

void App::show_message(std::string title, std::string text) {
  if (!message) {
    message = {std::move(title), std::move(text)};
  } else if (message->text.find(text) == std::string::npos) {
    message->text += "\n\n" + text;
  }
}

void App::keep_settings() {
  settings.save();
  if (const std::string complaint = settings.take_complaint(); !complaint.empty()) {
    show_message("Settings", complaint);
    tell_terminal_(complaint);
  }
}

void App::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& failure) {
    show_message("That did not work", failure.what());
    tell_terminal_(failure.what());
  }
}

void App::toggle_debugger() {
  if (!bench.has_machine()) return;
  debugging = !debugging;
  paused = debugging;
}

void App::ask_to_open() {
  dialog.open("Open a tape, a disk, a program or a saved state",
              [this](const Path& file) { open({file}); });
}

void App::ask_to_insert(std::optional<int> drive) {
  dialog.open(drive ? "Insert a disk" : "Insert a tape",
              [this, drive](const Path& file) { attempt([&] { bench.insert(file, drive); }); });
}

void App::insert_next_disk() {
  if (!bench.has_machine()) return;
  if (const Disk* disk = bench.emulator().disks().insert_next()) {
    bench.notify(
        fmt::format("{} is in {}", disk->image.name, bench.machine().drive_status(0).name));
  }
}

void App::open(const std::vector<Path>& files, const std::string& program) {
  attempt([&] {
    try {
      bench.open(files, program);
      paused = debugging;
    } catch (const ProgramWanted& wanted) {
      question = {files, wanted.programs};
    }
  });
}

void App::open_demo() {
  attempt([&] {
    bench.open({demo_image()});
    paused = debugging;
  });
}

void App::start(const Model& model, bool with_tapes) {
  // The choice holds for this start only: the next image picks its own machine.
  const std::string asked_for = std::exchange(bench.setup.model, model.name);
  attempt([&] {
    bench.open(with_tapes ? bench.emulator().tapes() : std::vector<media::Image>{});
    paused = debugging;
  });
  bench.setup.model = asked_for;
}

void App::save_state() {
  if (bench.has_machine()) save_new_file(file_stem() + ".tristate", bench.emulator().save_state());
}

void App::save_screenshot() {
  if (bench.has_machine())
    save_new_file(file_stem() + ".png", encode_png(bench.machine().screenshot()));
}

std::string App::file_stem() const {
  const Path name = bench.emulator().image_name();
  return name.empty() ? bench.emulator().model().name : name.stem().string();
}

void App::save_new_file(const std::string& name, const Bytes& bytes) {
  attempt([&] {
    const Path file = unused_path(name);
    bench.write(file, bytes);
    bench.notify("wrote " + absolute(file).string());
  });
}

}  // namespace tricycle::ui
