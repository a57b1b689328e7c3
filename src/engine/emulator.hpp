// One running machine, with the firmware, media and keys that go with it.
#pragma once

#include <memory>

#include "engine/boot_watch.hpp"
#include "engine/history/history.hpp"
#include "engine/history/write_times.hpp"
#include "engine/input/typist.hpp"
#include "engine/media_set.hpp"
#include "engine/setup.hpp"
#include "engine/state/state_file.hpp"

namespace tricycle {

class Emulator {
 public:
  /// Powers on the machine that suits the first image, if any, and loads the images into it.
  Emulator(const Setup& setup, FirmwareSource& firmware, std::vector<Image> images);
  /// Carries on from a saved state. Only the catalogue, the pace and where to find firmware come
  /// from `setup`.
  Emulator(const Setup& setup, FirmwareSource& firmware, ByteView state_file,
           const FindHardDisk& find_hard_disk = {});

  /// With about `past` of its history, if there is so much, for a debugger to go back into. That
  /// stops at the last change of medium.
  [[nodiscard]] Bytes save_state(Ticks past = {}) { return capture(past)(); }
  /// The same, with the slow part left for later.
  [[nodiscard]] CapturedState capture(Ticks past = {});

  /// A state with no past, as `write_flat_state` writes one.
  std::size_t save_flat_state(std::span<u8> room);
  /// Goes to such a state at once, if it is of this very machine and these media. If not, or if it
  /// throws, nothing has changed. With `will_repeat`, what has been put out since is not put out
  /// again.
  bool load_flat_state(ByteView state, bool will_repeat);

  /// What has been played, in the format of the machine's `Replays`. It starts where the loading
  /// before the first input ended. Throws if the machine has none.
  [[nodiscard]] Bytes save_replay();

  /// Another that stands where this one does, to experiment on. It has no past.
  [[nodiscard]] std::unique_ptr<Emulator> twin();

  /// Where a run has led, for another emulator that stood where this one did to skip to.
  struct Milestone {
    std::size_t bytes = 0;
    std::optional<HistoryFrame> state;
    std::vector<TimedInput> inputs;
  };
  /// Equal for two that would run alike.
  [[nodiscard]] u64 fingerprint();
  [[nodiscard]] std::unique_ptr<Milestone> milestone();
  /// History can still replay the way there.
  void skip_to(const Milestone& milestone);

  /// A debugger's, which its states carry. Nothing here reads them.
  Bytes symbols;

  Machine& machine() { return *machine_; }
  [[nodiscard]] const Machine& machine() const { return *machine_; }
  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const MachineOptions& options() const { return options_; }
  [[nodiscard]] const std::string& firmware_title() const { return firmware_title_; }
  [[nodiscard]] u32 firmware_crc32() const { return firmware_crc32_; }
  [[nodiscard]] ByteView support_rom() const { return support_rom_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// The address of the program's first instruction, if the image has one and it is known yet.
  [[nodiscard]] std::optional<u32> entry();
  /// Whether the machine was opened at that instruction, or has this moment loaded it.
  [[nodiscard]] bool has_just_entered();
  [[nodiscard]] bool was_opened_as_code() const { return opened_at_ && opened_at_->code; }
  [[nodiscard]] bool was_opened_as_snapshot() const { return opened_at_ && !opened_at_->code; }
  /// Null unless the machine was opened from bare code, and stands where that left it.
  [[nodiscard]] const MachineCode* code_just_opened() const {
    return opened_at_ && opened_at_->time == machine_->now() ? opened_at_->code.get() : nullptr;
  }

  // ---- Time

  /// The moment `length` from now. A run stops a little after the moment that it aims for, at the
  /// end of an instruction; that overshoot is taken off the next length, so that lengths add up.
  [[nodiscard]] Time after(Ticks length) const { return aim_ + length; }

  /// As Machine::run, but it may stop sooner.
  bool run(Time until, const Condition& stop);

  /// Forgets the sound that the machine has made, and what it has saved or printed.
  void drop_output();

  void reset() { input(input::Reset{}); }

  // ---- Input

  /// The keys that the user or a script holds, apart from what is being typed.
  [[nodiscard]] const KeySet& held_keys() const { return held_keys_; }
  void hold_keys(const KeySet& keys);

  void type(std::string_view text) { input(input::Typing{std::string(text)}); }
  [[nodiscard]] bool is_typing() const { return !typist_.is_done(); }

  /// Every change to the machine comes this way, so that history can make it again. If it throws,
  /// nothing has changed.
  void input(Input change);
  /// Returns the first address that is not RAM, if there is one.
  std::optional<u32> poke(u32 address, ByteView bytes, int bank = -1);

  // ---- History

  History& history();
  /// Takes snapshots often from now on. With few, the past can still be reached, but more slowly.
  void keep_history() { history_.keep_all(); }
  void forget_future() { history().forget_after(machine_->now()); }
  /// To the first instruction boundary at or after `time`, within history.
  void seek(Time time);
  /// Forwards, with no output. The condition's result is ignored.
  void replay_to(Time time, const Condition& after_instruction);
  void replay_to_frame(i64 frame);
  /// Calls `action` with the machine as it was after all the inputs of that moment, and comes back.
  void look_back(Time time, const std::function<void()>& action);
  /// Runs one, for its bus log, and undoes it. Returns when it ended.
  Time try_one_instruction();
  /// No write to that byte comes later in history. It may well be too late.
  [[nodiscard]] Time latest_write(Place place);
  [[nodiscard]] Ticks overshoot() const { return machine_->now() - aim_; }
  void set_overshoot(Ticks length) { aim_ = machine_->now() - length; }

  // ---- Media

  /// Several tapes play one after another. None ejects.
  void insert(std::vector<Image> tapes);
  void insert(const Disk& disk, int drive) {
    input(input::InsertDisk{media_->number_of(disk), drive});
  }

  /// To look into, and to add disks to. Only an input moves anything.
  MediaSet& media() { return *media_; }
  [[nodiscard]] const MediaSet& media() const { return *media_; }
  /// Throws if the image is not for this machine.
  void check_suits(const Image& image) const;
  /// The name of the first tape or disk; empty if there is none.
  [[nodiscard]] std::string image_name() const;

  /// Whether the firmware starts a disk with nothing typed.
  [[nodiscard]] bool boots_by_itself() const;
  /// If it does not, works out what to type. Call it again, before the first run, once the disk has
  /// what was written to it in earlier runs.
  void plan_disk_start();
  [[nodiscard]] const DiskStart& disk_start() const { return disk_start_; }
  /// The last step or transfer of any drive; power-on if there has been none.
  [[nodiscard]] Time last_disk_activity() const;
  [[nodiscard]] bool has_loaded_from_disk() const { return boot_watch_.has_loaded(); }
  [[nodiscard]] bool is_autoloading() const { return autoloading_; }
  /// An autoload was wanted, but the tape holds only data.
  [[nodiscard]] bool has_nothing_to_start() const { return has_nothing_to_start_; }

  /// True while nobody would want real time: booting, loading a tape, or saving one.
  [[nodiscard]] bool is_hurried();

 private:
  Emulator() = default;

  void build(const Firmware& firmware, const Setup& setup);
  void load(std::vector<Image> images, const Setup& setup);
  bool must_wait_to_type();
  void start_replay(Image replay);
  void load_disk(Image image);
  void start_code(const MachineCode& code);
  std::size_t add_tapes(std::vector<Image> tapes);
  void identity_fields(StateVisitor& visit, std::string& model_name, StoredMedia& media);
  void present_identity(StateVisitor& visit);
  void saved_fields(StateVisitor& visit);
  void running_fields(StateVisitor& visit);
  void history_fields(StateVisitor& visit);
  void past_fields(StateVisitor& visit, std::vector<TimedInput>& inputs);
  void save_past(StateVisitor& visit, Ticks length);
  void load_past_and_present(StateVisitor& visit);
  void give(const Input& change);
  void change_medium(const Input& change);
  void reset_machine();
  void throw_drive_failure();
  void add_to_history();
  void apply_keys() { machine_->keyboard().set_keys(held_keys_ | typist_.keys()); }

  const Model* model_ = nullptr;
  MachineOptions options_;
  std::string firmware_title_;
  u32 firmware_crc32_ = 0;
  Bytes built_in_firmware_;  ///< Saved states carry it, since a later release will have another.
  Bytes support_rom_;        ///< And this.
  Bytes roms_;               ///< All that the machine was built with.
  std::unique_ptr<Machine> machine_;
  std::unique_ptr<MediaSet> media_;
  Image replay_;  ///< It has no bytes unless the machine was opened from one.
  BootWatch boot_watch_;
  std::vector<std::string> warnings_;
  KeySet held_keys_;
  Typist typist_;
  struct Moment {
    Time time;
    u32 pc;
    std::shared_ptr<const MachineCode> code;
  };
  std::optional<Moment> opened_at_;  ///< For a snapshot or bare code.
  bool autoloading_ = false;
  bool starts_disk_ = false;
  DiskStart disk_start_;
  bool has_nothing_to_start_ = false;
  Time aim_;  ///< Now, less the overshoot.
  History history_{[this](StateVisitor& visit) { history_fields(visit); },
                   [this](const Input& change) { give(change); }};
  WriteTimes write_times_;
};

}  // namespace tricycle
