#include "families/amiga/amiga.hpp"

#include "families/amiga/debug/chip_views.hpp"
#include "families/amiga/debug/exceptions.hpp"
#include "families/amiga/debug/inspector.hpp"
#include "families/amiga/hardware/run.hpp"
#include "families/amiga/keys.hpp"
#include "families/amiga/text_reader.hpp"
#include "families/amiga/video_signal.hpp"

namespace tricycle::amiga {
namespace {

class Amiga final : public Machine,
                    private VideoOutput,
                    private AudioOutput,
                    private KeyboardInput,
                    private MouseInput,
                    private DiskDrives,
                    private GuestOutput,
                    private PowerLight {
 public:
  Amiga(const Fitting& fitting, Roms roms, Pace pace)
      : board_(fitting, roms, pace), ntsc_(fitting.ntsc) {}

  [[nodiscard]] MachineTraits traits() const override {
    // Long frames. NTSC's lines are short and long by turns.
    constexpr Ticks pal_frame = slot_length * short_line * 313;
    constexpr Ticks ntsc_frame = Ticks{short_line + longest_line} * 263;
    return {
        .ticks_per_second = ntsc_ ? ntsc_clock_rate : pal_clock_rate,
        .cpu_clock = {Ticks{1}, board_.design == Design::a500 ? 1 : Board::ec020_clocks_per_tick},
        .frame_length = ntsc_ ? ntsc_frame : pal_frame,
        .address_space = 1 << 24,
        .byte_order = std::endian::big,
        .is_stereo = true,
        .rows_per_line = 2,
        .frames_between_copies = 6};
  }

  [[nodiscard]] Time now() const override { return board_.cpu_time(); }
  [[nodiscard]] i64 frames() const override { return board_.chipset.frames(); }
  bool run(Time until, const Condition& stop) override {
    return amiga::run(board_, monitor_, until, stop);
  }

  void run_every_instruction() override { board_.skips_waits = false; }

  void reset() override {
    board_.reset_devices();
    board_.peripherals.restart_keyboard();
    board_.reset_cpu();
    monitor_.note_reset();
  }

  void fields(StateVisitor& visit) override { board_.fields(visit); }

  void output_fields(StateVisitor& visit) override {
    visit("monitor", board_.outputs.monitor);
    visit("sound", board_.outputs.sound);
    visit.since_version(2, [&] { visit("program", monitor_); });
  }

  [[nodiscard]] u8 peek(u32 address) const override { return board_.peek(address); }
  bool poke(u32 address, u8 value) override { return board_.poke(address, value); }

  [[nodiscard]] const VideoOutput& video() const override { return *this; }
  AudioOutput& audio() override { return *this; }
  KeyboardInput& keyboard() override { return *this; }
  MouseInput* mouse() override { return this; }
  DiskDrives* drives() override { return this; }
  HardDrives* hard_drives() override { return &board_.support.hard_disks; }
  GuestOutput* output() override { return this; }
  [[nodiscard]] const PowerLight* power_light() const override { return this; }

  Inspector& inspector() override { return *inspector_; }
  ProgramMonitor* monitor() override { return &monitor_; }

  [[nodiscard]] std::unique_ptr<ChipViews> chip_views() const override {
    return make_chip_views(board_, traits().ticks_per_second);
  }

  [[nodiscard]] ByteView frame_pixels() const override {
    return board_.outputs.monitor.last_field();
  }

  [[nodiscard]] RgbImage screenshot() const override {
    RgbImage image{picture_width, picture_height,
                   Bytes(std::size_t{picture_width} * picture_height * 3)};
    u8* next = image.pixels.data();
    for (int y = 0; y < picture_height; ++y) {
      for (const u32 colour : board_.outputs.monitor.colours(y)) {
        for (const int shift : {16, 8, 0}) *next++ = low_byte(colour >> shift);
      }
    }
    return image;
  }

  [[nodiscard]] VideoSignal signal() const override {
    return video_signal(board_.chipset, board_.outputs.monitor);
  }

  [[nodiscard]] std::vector<std::string> screen_text() const override {
    if (!text_reader_) text_reader_.emplace(find_rom_fonts([&](u32 at) { return peek(at); }));
    return text_reader_->read(board_.outputs.monitor);
  }

  SoundSink& sound() override { return board_.outputs.sound; }

  // From the schematics. The power light's line also switches the steeper filter in. The A1200's
  // fixed one is above hearing.
  [[nodiscard]] OutputFilter output_filter() const override {
    return {.low_pass = board_.design == Design::a500 ? 4421 : 0,
            .high_pass = 5,
            .butterworth = board_.peripherals.is_light_bright() ? 3275 : 0};
  }

  [[nodiscard]] bool is_bright() const override { return board_.peripherals.is_light_bright(); }

  std::vector<std::string> take_reports() override { return board_.support.take_reports(); }

  std::optional<Advice> take_advice() override {
    if (!monitor_.take_need_of_68020()) return std::nullopt;
    return Advice{"a1200", "the program has an instruction that needs a 68020"};
  }

  std::optional<SavedData> take_saved_data() override {
    if (board_.outputs.serial.empty()) return std::nullopt;
    return SavedData{SavedData::Kind::serial, "serial", ".log",
                     std::exchange(board_.outputs.serial, {})};
  }

  void set_keys(const KeySet& keys) override {
    Peripherals& peripherals = board_.peripherals;
    const bool was_resetting = peripherals.keyboard().asks_for_reset();
    // The modifiers have the highest codes. They go down before the other keys, and come up after.
    for (u8 key = 0; key < Keyboard::key_count; ++key) {
      if (!keys[key]) peripherals.set_key(key, false);
    }
    for (u8 key = Keyboard::key_count; key-- > 0;) {
      if (keys[key]) peripherals.set_key(key, true);
    }
    peripherals.fire_buttons = {keys[mouse_left], keys[joy_fire]};
    board_.chipset.ports().switches = {
        .up = keys[joy_up],
        .down = keys[joy_down],
        .left = keys[joy_left],
        .right = keys[joy_right],
        .grounded = {keys[mouse_middle], keys[mouse_right], false, keys[joy_fire_2]}};
    board_.chipset.ports().set_first_joystick(keys[joy1_up], keys[joy1_down], keys[joy1_left],
                                              keys[joy1_right]);
    if (!was_resetting && peripherals.keyboard().asks_for_reset()) reset();
  }

  [[nodiscard]] std::optional<KeySet> find_key(std::string_view name) const override {
    return amiga::find_key(name);
  }

  [[nodiscard]] std::vector<std::string> key_names() const override { return amiga::key_names(); }

  [[nodiscard]] std::vector<KeySet> keystrokes(std::u32string_view line) const override {
    return amiga::keystrokes(line);
  }

  // The keyboard keeps each code until the guest has acknowledged the one before.
  [[nodiscard]] Attention attention() const override {
    return board_.peripherals.keyboard().is_idle() ? Attention::unknown : Attention::busy;
  }

  void move(int dx, int dy) override { board_.chipset.ports().move_mouse(dx, dy); }
  [[nodiscard]] bool is_moving() const override { return board_.chipset.ports().is_mouse_moving(); }

  [[nodiscard]] bool is_in_firmware() const override {
    return (board_.pc() & 0xFFFFFF) >= first_rom_address;
  }

  // AROS leaves the drives alone for five seconds in the middle of booting.
  [[nodiscard]] int longest_boot_pause_seconds() const override { return 8; }

  [[nodiscard]] int count() const override {
    return static_cast<int>(board_.peripherals.drives.size());
  }
  DiskSlot& slot(int drive) override { return board_.peripherals.drives[drive].slot; }

  [[nodiscard]] DriveStatus status(int number) const override {
    const FloppyDrive& drive = board_.peripherals.drives[number];
    return {.name = fmt::format("DF{}", number),
            .motor = drive.is_spinning(),
            .writing = board_.peripherals.is_writing(number),
            .cylinder = drive.cylinder(),
            .last_active = drive.last_active()};
  }

 private:
  Board board_;
  DosMonitor monitor_{board_};
  std::unique_ptr<Inspector> inspector_ = make_inspector(board_);
  bool ntsc_;
  mutable std::optional<TextReader> text_reader_;  ///< Made when it is first needed.
};

}  // namespace

std::unique_ptr<Machine> make_a500(const MachineOptions& options, ByteView firmware, Pace pace) {
  return std::make_unique<Amiga>(fitting_for(Design::a500, options, firmware),
                                 split_firmware(firmware), pace);
}

std::unique_ptr<Machine> make_a1200(const MachineOptions& options, ByteView firmware, Pace pace) {
  return std::make_unique<Amiga>(fitting_for(Design::a1200, options, firmware),
                                 split_firmware(firmware), pace);
}

}  // namespace tricycle::amiga
