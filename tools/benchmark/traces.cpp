// What traces and coverage cost, measured on the program itself.
#include <tuple>

#include <unistd.h>

#include "base/text.hpp"
#include "peers/process.hpp"
#include "subject.hpp"

namespace tricycle {
namespace {

namespace fs = std::filesystem;

/// A folder to run Tricycle in. It starts with a state of the scene, and with copies of its files.
class Workspace {
 public:
  Workspace(benchmark::State& state, const Scene& scene) : scene_files_(scene.folder) {
    Subject subject;
    is_ready = subject.enter(state, scene);
    if (!is_ready) return;
    create_directory(folder_);
    write_file(folder_ / "scene.tristate", subject.session.emulator().save_state());
    copy(scene_files_, folder_);
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    std::error_code ignored;
    remove_all(folder_, ignored);
  }

  bool is_ready = false;

  [[nodiscard]] bench::Usage run(const std::string& arguments) const {
    std::vector<std::string> words = split(arguments, ' ');
    words.insert(words.begin(), PROGRAM_FOLDER "/tricycle");
    return bench::run_command(
        {folder_, words, {"TRICYCLE_ROM_PATH=" SHARED_FOLDER "/spectrum/roms"}});
  }

  void write(const char* name, const std::string& text) const {
    bench::write_text(folder_ / name, text);
  }

  /// Writes run.tri and run.trace, and returns the size of the trace in KB.
  [[nodiscard]] double record(const std::string& script, const std::string& check) const {
    write("run.tri", script);
    std::ignore = run("record run.tri --check " + check);
    return static_cast<double>(file_size(folder_ / "run.trace")) / 1000;
  }

  /// Copies run.trace into a folder that has the same files, but no script.
  void set_aside(int number) const {
    const Path aside = folder_ / "aside";
    if (create_directory(aside)) copy(scene_files_, aside);
    copy_file(folder_ / "run.trace", aside / fmt::format("{:03}.trace", number));
  }

  void copy_trace(i64 count) const {
    for (i64 i = 1; i < count; ++i)
      copy_file(folder_ / "run.trace", folder_ / fmt::format("{}.trace", i));
  }

 private:
  Path scene_files_;
  Path folder_ = fs::temp_directory_path() / fmt::format("tricycle-bench-{}", getpid());
};

constexpr const char* a_minute = "load scene.tristate\nwait 60s";

}  // namespace

void trace_sizes(benchmark::State& state, const Scene& scene) {
  const Workspace workspace(state, scene);
  if (!workspace.is_ready) return;
  for ([[maybe_unused]] auto iteration : state) {
    state.counters["checkpoint_KB"] =
        workspace.record("load scene.tristate\ncheckpoint", "checkpoints");
    state.counters["frames_minute_KB"] = workspace.record(a_minute, "frames");
    state.counters["bus_second_KB"] = workspace.record("load scene.tristate\nwait 1s", "bus");
  }
}

void verify_cost(benchmark::State& state, const Scene& scene, bool from_power_on) {
  const Workspace workspace(state, scene);
  if (!workspace.is_ready) return;
  std::ignore = workspace.record(from_power_on ? scene.script : a_minute, "frames");
  double plain = 0;
  double verified = 0;
  for ([[maybe_unused]] auto iteration : state) {
    plain += workspace.run("--headless --script run.tri").cpu;
    verified += workspace.run("verify run.trace").cpu;
  }
  state.counters["times_plain"] = verified / plain;
}

void coverage_cost(benchmark::State& state, const Scene& scene) {
  const Workspace workspace(state, scene);
  if (!workspace.is_ready) return;
  workspace.write("plain.tri", fmt::format("{}\nwait 60s", scene.script));
  workspace.write("counted.tri", fmt::format("coverage run.info\n{}\nwait 60s", scene.script));
  double plain = 0;
  double counted = 0;
  for ([[maybe_unused]] auto iteration : state) {
    plain += workspace.run("--headless --script plain.tri").cpu;
    counted += workspace.run("--headless --script counted.tri").cpu;
  }
  state.counters["times_plain"] = counted / plain;
}

void verify_shared_load(benchmark::State& state, const Scene& scene) {
  constexpr int different = 20;
  constexpr int copies = 10;
  const Workspace workspace(state, scene);
  if (!workspace.is_ready) return;
  double alone = 0;
  for (int i = 0; i < different; ++i) {
    std::ignore =
        workspace.record(fmt::format("{}\nhold 0\nwait {}f", scene.script, 500 + i), "frames");
    alone += copies * workspace.run("verify run.trace").cpu;
    for (int copy = 0; copy < copies; ++copy) workspace.set_aside(copy * different + i);
  }
  for ([[maybe_unused]] auto iteration : state)
    state.counters["times_faster"] = alone / workspace.run("verify aside --jobs 1").cpu;
}

void verify_suite(benchmark::State& state, const Scene& scene, int traces, int jobs) {
  const Workspace workspace(state, scene);
  if (!workspace.is_ready) return;
  std::ignore = workspace.record("load scene.tristate\nwait 10s", "frames");
  workspace.copy_trace(traces);
  for ([[maybe_unused]] auto iteration : state) {
    const bench::Usage usage = workspace.run(fmt::format("verify . --jobs {}", jobs));
    state.counters["wall_seconds"] = usage.wall;
    state.counters["peak_MB"] = usage.peak_megabytes;
  }
}

}  // namespace tricycle
