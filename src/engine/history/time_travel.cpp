// The Emulator's history: what goes into it, and going back through it.
#include <algorithm>
#include <utility>

#include "engine/emulator.hpp"

namespace tricycle {
namespace {

/// Puts a list of fields under one name.
struct Group {
  HistoryFrame::Fields fields;
};

}  // namespace

History& Emulator::history() {
  if (!history_.has_started()) history_.restart(machine_->now());
  return history_;
}

void Emulator::input(Input change) {
  History& past = history();
  give(change);
  past.record(machine_->now(), std::move(change));
}

/// An earlier moment, and the inputs that lead from there to the saved state's own.
void Emulator::past_fields(StateVisitor& visit, std::vector<TimedInput>& inputs) {
  constexpr std::size_t most_inputs = 1 << 20;
  Group earlier{[this](StateVisitor& inner) { saved_fields(inner); }};
  visit("past", earlier);
  std::size_t count = inputs.size();
  visit("inputs", count, most_inputs);
  inputs.resize(count);
  for (std::size_t i = 0; i < count; ++i) visit(fmt::format("input{}", i), inputs[i]);
}

void Emulator::save_past(StateVisitor& visit, Ticks length) {
  History& past = history();
  const Time now = machine_->now();
  auto inputs = length > Ticks{} ? past.inputs_so_far() : std::vector<TimedInput>();
  // A state holds only the media that are there now.
  const auto last_change = std::find_if(inputs.rbegin(), inputs.rend(), [](const TimedInput& each) {
    return changes_medium(each.input);
  });
  const Time earliest = last_change == inputs.rend() ? past.start() : last_change->time;
  const Time from = std::max(earliest, now - length);
  bool has_past = length > Ticks{} && std::max(earliest, past.mark_before(from)) < now;
  visit("has_past", has_past);
  if (!has_past) return;
  past.try_out(now, [&] {
    past.restore(from);
    if (machine_->now() < earliest) replay_to(earliest, {});
    inputs.erase(inputs.begin(), inputs.begin() + std::ssize(past.inputs_so_far()));
    past_fields(visit, inputs);
  });
}

void Emulator::load_past_and_present(StateVisitor& visit) {
  bool has_past = false;
  visit.since_version(2, [&] { visit("has_past", has_past); });
  if (!has_past) return saved_fields(visit);
  std::vector<TimedInput> inputs;
  past_fields(visit, inputs);
  const Time start = history().start();
  saved_fields(visit);
  const Time now = machine_->now();
  const bool is_in_order =
      std::ranges::is_sorted(inputs, {}, &TimedInput::time) &&
      (inputs.empty() || (inputs.front().time >= start && inputs.back().time <= now));
  // Going back replays all that lies between, so the gap must be one that we could have saved.
  const Ticks longest{24 * 3600 * machine_->traits().ticks_per_second};
  if (!is_in_order || start >= now || now - start > longest)
    throw bad_input("damaged: its history does not lead to it");
  history_.skip_to(now, inputs);
}

void Emulator::add_to_history() {
  const Time now = machine_->now();
  history_.replay_inputs(now);
  history_.extend_to(now);
  constexpr int sparse_seconds = 10;
  const MachineTraits traits = machine_->traits();
  const Ticks gap = history_.is_sparse() ? Ticks{traits.ticks_per_second} * sparse_seconds
                                         : traits.frame_length * traits.frames_between_copies;
  if (now - history_.mark_before(now) >= gap) history_.mark(now);
}

void Emulator::drop_output() {
  machine_->audio().sound().clear();
  if (CassettePort* port = machine_->cassette()) port->tape_output().clear();
  if (GuestOutput* output = machine_->output()) {
    output->take_reports();
    output->take_advice();
    while (output->take_saved_data()) continue;
  }
}

void Emulator::seek(Time time) {
  keep_history();
  time = std::clamp(time, history().start(), history_.end());
  if (machine_->now() > time || machine_->now() < history_.mark_before(time))
    history_.restore(time);
  replay_to(time, {});
}

void Emulator::replay_to(Time time, const Condition& after_instruction) {
  while (machine_->now() < time) {
    run(time, after_instruction);
    drop_output();
  }
  drop_output();
  aim_ = machine_->now();
}

void Emulator::replay_to_frame(i64 frame) {
  // The past in a damaged state may never come to that frame.
  while (machine_->frames() < frame && machine_->now() < history_.end()) run(history_.end(), {});
  replay_to(machine_->now(), {});
}

void Emulator::look_back(Time time, const std::function<void()>& action) {
  history().try_out(machine_->now(), [&] {
    history_.restore(time);
    replay_to(time, {});
    action();
  });
}

Time Emulator::latest_write(Place place) {
  Inspector& inspector = machine_->inspector();
  const WriteStamps* const stamps = inspector.write_stamps();
  if (stamps == nullptr || place.is_port || !inspector.can_trip(place, Tripwires::on_write))
    return history().end();
  const std::vector<u32> addresses = inspector.addresses_of(place);
  return addresses.empty() ? history().end()
                           : write_times_.latest(*stamps, addresses, history().end());
}

std::unique_ptr<Emulator::Milestone> Emulator::milestone() {
  auto reached = std::make_unique<Milestone>();
  reached->state.emplace([&](StateVisitor& visit) { history_fields(visit); }, nullptr,
                         reached->bytes);
  reached->inputs = history().inputs_so_far();
  return reached;
}

void Emulator::skip_to(const Milestone& milestone) {
  History& past = history();
  milestone.state.value().restore([&](StateVisitor& visit) { history_fields(visit); });
  past.skip_to(machine_->now(), milestone.inputs);
}

Time Emulator::try_one_instruction() {
  Time end;
  history().try_out(machine_->now(), [&] {
    machine_->run(machine_->now() + Ticks{1}, {});
    end = machine_->now();
    drop_output();
  });
  return end;
}

}  // namespace tricycle
