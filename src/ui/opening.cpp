// The ways in which the window comes by a machine, its media and its firmware.
#include <algorithm>
#include <set>
#include <utility>

#include "emulator/sources.hpp"
#include "media/archive.hpp"
#include "support/text.hpp"
#include "ui/app.hpp"

namespace tricycle::ui {
namespace {

bool is_plain_file(const Path& file) {
  std::error_code ignored;
  return is_regular_file(file, ignored);
}

bool chooses_machine(const Setup& setup) {
  return !setup.model.empty() || !setup.options.empty() || !setup.firmware.files.empty();
}

Setup without_choice_of_machine(Setup setup) {
  setup.model.clear();
  setup.options.clear();
  setup.firmware.files.clear();
  return setup;
}

void with_setup(Workbench& bench, Setup wanted, const std::function<void()>& action) {
  Setup usual = std::exchange(bench.setup, std::move(wanted));
  try {
    action();
  } catch (const Error&) {
    bench.setup = std::move(usual);
    throw;
  }
  bench.setup = std::move(usual);
}

/// What the command line said of the machine must not bar another's files for good.
void even_if_unsuited(Workbench& bench, const std::function<void()>& starting) {
  try {
    starting();
  } catch (const ProgramWanted&) {
    throw;
  } catch (const Error& error) {
    if (!bench.has_machine() || !chooses_machine(bench.setup)) throw;
    with_setup(bench, without_choice_of_machine(bench.setup), starting);
    bench.notify(fmt::format("started without the command line's options: {}", error.what()));
  }
}

}  // namespace

void App::ask_to_open() {
  dialog.open_several("Open a tape, a disk, a program or a saved state",
                      [this](const std::vector<Path>& files) {
                        settings.set_text("folder", dialog.folder.string());
                        open(files);
                      });
}

void App::ask_to_insert(std::optional<int> drive) {
  if (const Title& playing = shelf.title(); !playing.files.empty()) {
    dialog.folder = playing.files[0].parent_path();
  }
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

void App::launch(const std::function<void()>& starting) {
  const i64 generation = bench.generation();
  try {
    starting();
  } catch (const Error& failure) {
    if (failure.status() == ExitStatus::missing_firmware) awaiting_firmware_ = starting;
    report(failure);
    // A choice that has never given a machine would spoil the next try too.
    if (!bench.has_machine() && (!awaiting_firmware_ || !bench.setup.firmware.files.empty())) {
      bench.setup = without_choice_of_machine(bench.setup);
    }
  }
  if (bench.generation() == generation) return;
  awaiting_firmware_ = nullptr;
  paused = debugging;
  showing_start_page = false;
}

void App::open(const std::vector<Path>& files, const std::string& program) {
  std::vector<Path> images;
  bool is_readable = false;
  attempt([&] {
    for (const Path& file : files) {
      // A title's archive may have a ROM in it too.
      const bool may_be_rom = is_plain_file(file) && media::archive_format(read_file(file)).empty();
      if (!may_be_rom || !install_firmware(file)) images.push_back(file);
    }
    is_readable = true;
  });
  if (!is_readable) return;
  if (!images.empty()) launch([this, images, program] { open_images(images, program); });
  if (std::exchange(has_new_firmware_, false) && awaiting_firmware_) {
    launch(std::exchange(awaiting_firmware_, nullptr));
  }
}

void App::open_images(const std::vector<Path>& files, const std::string& program) {
  try {
    even_if_unsuited(bench, [&] { bench.open(files, program); });
    shelf.begin(files, program);
  } catch (const ProgramWanted& wanted) {
    question = {files, wanted.programs};
  } catch (const Error& error) {
    if (is_plain_file(files[0]) && install_firmware(files[0])) return;
    if (error.status() != ExitStatus::bad_input ||
        lower_case(files[0].extension().string()) != ".rom")
      throw;
    throw bad_input(
        "{}: it is not a ROM that Tricycle knows; 'tricycle roms' lists those. To run "
        "it all the same, start Tricycle with --machine and --rom",
        files[0].string());
  }
}

bool App::install_firmware(const Path& file) {
  std::set<std::string> reports;  // Models share ROMs.
  for (const Model* model : all_models()) {
    for (std::string& each : FirmwareLibrary::install(bench.setup.firmware, *model, file)) {
      reports.insert(std::move(each));
    }
  }
  for (const std::string& each : reports) bench.notify(each);
  has_new_firmware_ = has_new_firmware_ || !reports.empty();
  return !reports.empty();
}

void App::open_demo() {
  launch([this] { even_if_unsuited(bench, [&] { bench.open({demo_image()}); }); });
}

void App::start(const Model& model, bool with_tapes) {
  const auto tapes = with_tapes ? bench.emulator().tapes() : std::vector<media::Image>{};
  launch([this, &model, tapes] {
    even_if_unsuited(bench, [&] {
      // The choice holds for this start only: the next image picks its own machine.
      Setup wanted = bench.setup;
      wanted.model = model.name;
      with_setup(bench, std::move(wanted), [&] { bench.open(tapes); });
    });
  });
}

void App::load_slot(int number) {
  if (!bench.has_machine()) return;
  if (shelf.slot(number).saved.empty()) {
    return bench.notify(fmt::format("nothing is saved in {} yet", Shelf::slot_name(number)));
  }
  launch([this, number] {
    shelf.load(number);
    bench.notify("loaded " + Shelf::slot_name(number));
  });
}

}  // namespace tricycle::ui
