#include <imgui.h>

#include "ui/debugger/view.hpp"
#include "ui/host_input.hpp"
#include "ui/panels.hpp"

namespace tricycle::ui {
namespace {

void file_menu(App& app) {
  const bool running = app.bench.has_machine();
  if (ImGui::MenuItem("Open...", app.shortcut("F3").c_str())) app.ask_to_open();
  if (ImGui::MenuItem("Open the demo")) app.open_demo();
  ImGui::Separator();
  if (ImGui::MenuItem("Save state", app.shortcut("F2").c_str(), false, running)) app.save_state();
  if (ImGui::MenuItem("Save screenshot", "F12", false, running)) app.save_screenshot();
  ImGui::Separator();
  if (ImGui::MenuItem("Quit")) app.quitting = true;
}

void model_items(App& app, bool with_tapes) {
  for (const Model* model : all_models()) {
    if (with_tapes && &family_of(*model) != &family_of(app.bench.emulator().model())) continue;
    const bool is_running = app.bench.has_machine() && &app.bench.emulator().model() == model;
    if (ImGui::MenuItem(model->title.c_str(), nullptr, is_running)) app.start(*model, with_tapes);
  }
}

void machine_menu(App& app) {
  const bool running = app.bench.has_machine();
  model_items(app, false);
  ImGui::Separator();
  ImGui::MenuItem("Pause", "Pause", &app.paused, running);
  if (ImGui::MenuItem("Reset", nullptr, false, running)) app.bench.emulator().reset();
}

void tape_menu(App& app) {
  Emulator& emulator = app.bench.emulator();
  const TapeDeck& deck = emulator.machine().deck();
  const bool has_tape = deck.tape() != nullptr;
  if (ImGui::MenuItem("Insert...")) app.ask_to_insert();
  if (ImGui::MenuItem("Eject", nullptr, false, has_tape)) app.bench.emulator().insert({});
  ImGui::Separator();
  if (ImGui::MenuItem("Play", nullptr, deck.is_moving(), has_tape))
    emulator.input(input::TapeButton{input::TapeButton::Kind::play});
  if (ImGui::MenuItem("Stop", nullptr, false, has_tape))
    emulator.input(input::TapeButton{input::TapeButton::Kind::stop});
  if (ImGui::MenuItem("Rewind", nullptr, false, has_tape))
    emulator.input(input::TapeButton{input::TapeButton::Kind::seek});
  ImGui::Separator();
  if (ImGui::BeginMenu("Load again on", has_tape)) {
    model_items(app, true);
    ImGui::EndMenu();
  }
}

void options_menu(App& app) { ImGui::MenuItem("Full screen", "Alt+Enter", &app.full_screen); }

void menu(App& app, const char* name, void (*items)(App&), bool enabled = true) {
  if (!ImGui::BeginMenu(name, enabled)) return;
  items(app);
  ImGui::EndMenu();
}

}  // namespace

void draw_menu_bar(App& app, DebuggerView& debugger, HostInput& host_input) {
  if (!ImGui::BeginMainMenuBar()) return;
  menu(app, "File", file_menu);
  menu(app, "Machine", machine_menu);
  if (app.bench.has_machine() && app.bench.machine().drive_count() > 0) {
    menu(app, "Disk", disk_menu);
  } else {
    menu(app, "Tape", tape_menu, app.bench.has_machine());
  }
  host_input.draw_menu();
  debugger.draw_menu();
  menu(app, "Options", options_menu);
  ImGui::EndMainMenuBar();
}

}  // namespace tricycle::ui
