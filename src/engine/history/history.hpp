// A run's past: every input with its time, and snapshots to replay them from.
//
// The first snapshot is always kept, so any moment can be reached. Under the limit on memory the
// others are thinned, most where they are furthest from the present.
//
// Until somebody looks back it is sparse: a few snapshots, evenly spread, and only the latest
// input. That costs a run next to nothing, and spares the first look a replay of it all.
#pragma once

#include <deque>

#include "engine/history/history_frame.hpp"
#include "engine/input/input.hpp"

namespace tricycle {

class History {
 public:
  using Give = std::function<void(const Input&)>;

  static constexpr std::size_t default_limit = std::size_t{256} << 20;

  History(HistoryFrame::Fields fields, Give give)
      : fields_(std::move(fields)), give_(std::move(give)) {}
  History(const History&) = delete;
  History& operator=(const History&) = delete;

  /// Forgets everything, and starts with a snapshot.
  void restart(Time now);
  [[nodiscard]] bool has_started() const { return !marks_.empty(); }
  [[nodiscard]] Time start() const { return marks_.front().time; }
  /// The furthest that the machine has run.
  [[nodiscard]] Time end() const { return end_; }
  void extend_to(Time now) { end_ = std::max(end_, now); }
  void forget_after(Time now);
  /// The moments, in turn, from which a future was thrown away. What was learned of it is void.
  [[nodiscard]] const std::vector<Time>& cuts() const { return cuts_; }

  // ---- Input

  /// For one that has just been given. Whatever came after it no longer happens.
  void record(Time now, Input input);
  [[nodiscard]] Time next_input() const {
    return next_input_ < inputs_.size() ? inputs_[next_input_].time : Time::never();
  }
  void replay_inputs(Time now);
  /// Those that the machine has been given, on its way to where it stands.
  [[nodiscard]] std::vector<TimedInput> inputs_so_far() const;
  /// The same, for only the moment `now`.
  [[nodiscard]] std::vector<Input> inputs_at(Time now) const;
  /// The machine has been put to where `inputs` lead from the start, beyond the end.
  void skip_to(Time now, const std::vector<TimedInput>& inputs);

  // ---- Snapshots

  [[nodiscard]] bool is_sparse() const { return is_sparse_; }
  void keep_all() { is_sparse_ = false; }
  void mark(Time now);
  /// The time of the last snapshot at or before `time`.
  [[nodiscard]] Time mark_before(Time time) const { return last_mark(time)->time; }
  /// Puts that snapshot back.
  void restore(Time time);

  /// Calls `action`, and then undoes all that it did, a `restore` included.
  void try_out(Time now, const std::function<void()>& action);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  void set_limit(std::size_t bytes) { limit_ = bytes; }

 private:
  struct Mark {
    Time time;
    std::size_t next_input;
    HistoryFrame snapshot;
  };

  [[nodiscard]] std::vector<Mark>::const_iterator last_mark(Time time) const;
  void erase(std::vector<Mark>::const_iterator mark);
  void thin(Time now);
  void start_batch(Time now);

  HistoryFrame::Fields fields_;
  Give give_;
  std::size_t bytes_ = 0;
  std::size_t limit_ = default_limit;
  std::vector<Mark> marks_;
  std::deque<TimedInput> inputs_;
  std::size_t next_input_ = 0;
  bool is_sparse_ = true;
  // While it is, input is forgotten a batch at a time.
  Time batch_start_;
  std::size_t batch_size_ = 0;
  Time end_;
  std::vector<Time> cuts_;
};

}  // namespace tricycle
