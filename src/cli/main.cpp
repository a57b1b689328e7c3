// From arguments to calls, and from errors to exit statuses.
#include <csignal>
#include <iostream>

#include "cli/command_line.hpp"
#include "cli/remote.hpp"
#include "cli/reports.hpp"
#include "cli/trace_commands.hpp"
#include "emulator/convert.hpp"
#include "emulator/overlay.hpp"
#include "emulator/sources.hpp"
#include "script/interpreter.hpp"
#include "script/play_recorder.hpp"
#include "support/error.hpp"
#include "support/plain_text.hpp"

#if TRICYCLE_GUI
#include "ui/window.hpp"
#endif

namespace tricycle::cli {
namespace {

void tell(const std::string& message) {
  std::cout.flush();
  std::cerr << "tricycle: " << plain_text(message) << '\n';
}

void run_steps(script::Interpreter& interpreter, const std::vector<Step>& steps) {
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::command) {
      at_place(fmt::format("--do '{}'", step.text), [&] { interpreter.run_line(step.text); });
    } else if (step.text == "-") {
      const Bytes script(std::istreambuf_iterator<char>(std::cin), {});
      interpreter.run_script(script, "standard input", {});
    } else {
      interpreter.run_script(read_file(step.text), step.text, Path(step.text).parent_path());
    }
  }
}

/// Then it opens the files too, so that what goes wrong is seen by someone with no terminal.
bool is_left_to_window([[maybe_unused]] const Request& request) {
#if TRICYCLE_GUI
  return !request.headless && request.steps.empty() && !request.dap && !request.gdb_port &&
         ui::has_display();
#else
  return false;
#endif
}

void show_window([[maybe_unused]] debug::Debugger& debugger,
                 [[maybe_unused]] const Request& request, [[maybe_unused]] debug::FrontEnd* remote,
                 [[maybe_unused]] script::PlayRecorder& play) {
#if TRICYCLE_GUI
  ui::run_window(debugger, {request.images, request.demo, request.debug, remote, &play});
#else
  throw bad_input("this build has no window: pass --headless");
#endif
}

void open_what_is_named(Workbench& bench, const Request& request) {
  if (request.demo) {
    bench.open({demo_image()});
  } else if (!request.images.empty()) {
    try {
      bench.open(request.images, request.setup.program);
    } catch (const ProgramWanted& question) {
      if (request.headless || !request.steps.empty()) throw;
      tell(question.what());
    }
  } else if (request.steps.empty() &&
             ((request.headless && !request.dap) || !request.setup.model.empty())) {
    bench.boot(request.setup);
  }
}

void run(const Request& request) {
  Workbench bench(request.setup, tell);
  std::optional<script::PlayRecorder> play;
  if (!request.headless || !request.play_script.empty()) play.emplace(bench);
  if (!request.setup.model.empty()) find_model(request.setup.model);  // Bad usage needs no window.
  if (!is_left_to_window(request)) open_what_is_named(bench, request);
  script::Interpreter interpreter(bench, std::cout);
  const auto remote = make_front_end(request, interpreter.debugger());
  if (!request.headless && bench.has_machine()) bench.emulator().keep_history();
  try {
    run_steps(interpreter, request.steps);
    try {
      if (!request.headless) show_window(interpreter.debugger(), request, remote.get(), *play);
    } catch (const Error& error) {
      if (!request.dap) throw;
      tell(error.what());  // An editor may have no display, and can do without one.
      remote->serve();
    }
    if (remote && request.headless) remote->serve();
  } catch (const Error&) {
    bench.finish();  // The sound of a run that failed is worth having.
    throw;
  }
  bench.finish();
  if (!request.play_script.empty() && bench.has_machine()) play->save(request.play_script);
}

void run_conversion(const Request& request) {
  Workbench bench(request.setup, tell);
  const auto dialect = request.setup.platform();
  const std::vector<media::Image> images = bench.read(
      request.images[0],
      {dialect ? dialect : platform_of_extension(request.converted), request.setup.program});
  if (images.size() > 1) {
    throw bad_input("{}: it makes {} images, and a file holds one", request.images[0].string(),
                    images.size());
  }
  bench.check_writable(request.converted);
  convert(images[0], request.converted);
}

void run_overlay(const Request& request) {
  Workbench bench(request.setup, tell);
  const std::vector<media::Image> images =
      bench.read(request.images[0], {{}, request.setup.program, request.setup.autoload});
  Path exported = request.converted;
  for (const media::Image& image : images) {
    if (!image.disk) throw bad_input("{}: only a disk has an overlay", image.name);
    Disk disk(image);
    // A damaged overlay can still be discarded.
    if (!request.discard || !exported.empty()) {
      load_overlay(disk.image, disk.loose);
      std::cout << overlay_report(disk.image, disk.loose);
    }
    if (!exported.empty()) {
      bench.write(exported, disk_file(disk.loose));
      std::cout << "Exported to " << exported.string() << '\n';
      exported = unused_path(request.converted);
    }
    if (request.discard) std::cout << discard_overlay(disk.image) << '\n';
  }
}

ExitStatus act(const Request& request) {
  ExitStatus status = ExitStatus::success;
  switch (request.action) {
    case Request::Action::run: run(request); break;
    case Request::Action::record: run_record(request, tell); break;
    case Request::Action::verify: status = run_verify(request); break;
    case Request::Action::diff: status = run_diff(request); break;
    case Request::Action::convert: run_conversion(request); break;
    case Request::Action::overlay: run_overlay(request); break;
    case Request::Action::info:
      std::cout << image_report(request.images[0], request.setup, request.json);
      break;
    case Request::Action::roms: std::cout << firmware_report(request.setup); break;
  }
  if (!std::cout.flush()) throw bad_input("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace tricycle::cli

int main(int argc, char** argv) {
  using namespace tricycle;
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size is then an error like any other.
  try {
    const auto request = cli::parse_command_line(argc, argv);
    return static_cast<int>(request ? cli::act(*request) : ExitStatus::success);
  } catch (const Error& error) {
    cli::tell(error.what());
    return static_cast<int>(error.status());
  } catch (const std::exception& error) {
    cli::tell(error.what());
    return static_cast<int>(ExitStatus::bad_input);
  }
}
