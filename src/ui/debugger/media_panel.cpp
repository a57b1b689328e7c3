// Where the tape is, and where each drive's head is.
#include "ui/debugger/widgets.hpp"

namespace tricycle::ui {
namespace {

class MediaPanel final : public Panel {
 public:
  using Panel::Panel;

  std::string title() override { return desk.machine().drive_count() > 0 ? "Disks" : "Tape"; }

  void draw() override {
    for (int drive = 0; drive < desk.machine().drive_count(); ++drive) draw_drive(drive);
    if (const TapeDeck* deck = desk.machine().find_deck()) draw_deck(*deck);
  }

 private:
  void draw_drive(int drive) {
    constexpr float last_cylinder = 79;
    const DriveStatus status = desk.machine().drive_status(drive);
    const Disk* disk = desk.app.bench.emulator().disks().in_drive(drive);
    label(fmt::format("{}: {}", status.name, disk != nullptr ? disk->image.name : "empty"),
          ink::name);
    ImGui::ProgressBar(static_cast<float>(status.cylinder) / last_cylinder, {-1, 0},
                       fmt::format("cylinder {}", status.cylinder).c_str());
    label(fmt::format("Motor {}{}; last at work {:.2f} s ago", status.motor ? "on" : "off",
                      status.writing ? ", writing" : "",
                      desk.seconds(desk.machine().now() - status.last_active)));
  }

  void draw_deck(const TapeDeck& deck) {
    const media::Tape* tape = deck.tape();
    if (tape == nullptr) return label("There is no tape in the deck.", ink::faint);
    const std::string position =
        fmt::format("{}, {:.0f} s of {:.0f} s", deck.is_moving() ? "playing" : "stopped",
                    deck.progress() * tape->seconds(), tape->seconds());
    ImGui::ProgressBar(static_cast<float>(deck.progress()), {-1, 0}, position.c_str());
    ImGui::BeginChild("blocks");
    visible_rows(tape->blocks.size(), [&](int row) {
      const auto block = static_cast<u32>(row);
      if (block == deck.block()) mark_current_row();
      if (ImGui::Selectable(
              fmt::format("{:3} {}", row + 1, tape->blocks[row].description).c_str())) {
        desk.transport.later([this, block] {
          desk.app.bench.emulator().input(input::TapeButton{input::TapeButton::Kind::seek, block});
        });
      }
      hint("Click to wind to this block");
    });
    ImGui::EndChild();
  }
};

}  // namespace

std::unique_ptr<Panel> media_panel(Desk& desk) { return std::make_unique<MediaPanel>(desk); }

}  // namespace tricycle::ui
