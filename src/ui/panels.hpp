// The parts of the window. Each has a file of its own.
#pragma once

#include <imgui.h>

#include "ui/app.hpp"

namespace tricycle::ui {

class DebuggerView;
class HostInput;

void draw_menu_bar(App& app, DebuggerView& debugger, HostInput& host_input);
void draw_status_bar(App& app);
void draw_start_page(App& app);
void draw_program_box(App& app);
void draw_message_box(App& app);
void disk_menu(App& app);

/// For a dialogue: the Enter that brought it up does not count as an answer to it.
bool pressed(ImGuiKey key);

}  // namespace tricycle::ui
