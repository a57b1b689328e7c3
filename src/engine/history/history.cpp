#include "engine/history/history.hpp"

#include <algorithm>
#include <cmath>

namespace tricycle {
namespace {

// Thinning looks at every snapshot.
constexpr std::size_t most_marks = 2000;
constexpr std::size_t sparse_marks = 64;
constexpr std::size_t sparse_bytes = std::size_t{64} << 20;
constexpr std::size_t inputs_in_batch = 4096;

}  // namespace

void History::restart(Time now) {
  marks_.clear();
  inputs_.clear();
  bytes_ = next_input_ = batch_size_ = 0;
  end_ = batch_start_ = now;
  mark(now);
}

void History::forget_after(Time now) {
  if (now < end_) cuts_.push_back(now);
  while (marks_.back().time > now) erase(marks_.end() - 1);
  inputs_.resize(next_input_);
  end_ = now;
}

void History::record(Time now, Input input) {
  forget_after(now);
  inputs_.push_back({now, std::move(input)});
  ++next_input_;
  if (is_sparse_ && ++batch_size_ == inputs_in_batch) start_batch(now);
}

// One batch is kept beside the new one. With all of them, a long run would grow.
void History::start_batch(Time now) {
  while (marks_.size() > 1 && marks_[1].time <= batch_start_) erase(marks_.begin());
  const std::size_t older = marks_.front().next_input;
  inputs_.erase(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(older));
  next_input_ -= older;
  for (Mark& each : marks_) each.next_input -= older;
  batch_start_ = now;
  batch_size_ = 0;
  mark(now);
}

void History::replay_inputs(Time now) {
  while (next_input() <= now) give_(inputs_[next_input_++].input);
}

std::vector<TimedInput> History::inputs_so_far() const {
  return {inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(next_input_)};
}

std::vector<Input> History::inputs_at(Time now) const {
  std::size_t first = next_input_;
  while (first > 0 && inputs_[first - 1].time == now) --first;
  std::vector<Input> found;
  for (; first < next_input_; ++first) found.push_back(inputs_[first].input);
  return found;
}

void History::skip_to(Time now, const std::vector<TimedInput>& inputs) {
  inputs_.assign(inputs.begin(), inputs.end());
  next_input_ = inputs_.size();
  end_ = now;
  mark(now);
}

std::vector<History::Mark>::const_iterator History::last_mark(Time time) const {
  const auto after = std::partition_point(marks_.begin() + 1, marks_.end(),
                                          [&](const Mark& each) { return each.time <= time; });
  return after - 1;
}

void History::mark(Time now) {
  const auto before = has_started() ? last_mark(now) : marks_.end();
  if (has_started() && before->time == now) return;
  HistoryFrame snapshot(fields_, has_started() ? &before->snapshot : nullptr, bytes_);
  bytes_ += snapshot.overhead();
  marks_.insert(has_started() ? before + 1 : before, {now, next_input_, std::move(snapshot)});
  thin(now);
}

void History::restore(Time time) {
  const Mark& found = *last_mark(time);
  found.snapshot.restore(fields_);
  next_input_ = found.next_input;
  replay_inputs(found.time);
}

void History::try_out(Time now, const std::function<void()>& action) {
  const HistoryFrame before(fields_, &last_mark(now)->snapshot, bytes_);
  const std::size_t next_input = next_input_;
  action();
  before.restore(fields_);
  next_input_ = next_input;
}

void History::erase(std::vector<Mark>::const_iterator mark) {
  bytes_ -= mark->snapshot.overhead();
  marks_.erase(mark);
}

// The one to go leaves the smallest gap for the root of its distance from now, so that the furthest
// are still only seconds apart. An eighth of the limit is left for the machine itself, and for what
// the allocator wastes.
void History::thin(Time now) {
  const auto worth = [&](std::size_t i) {
    const auto gap = static_cast<double>((marks_[i + 1].time - marks_[i - 1].time).count);
    return is_sparse_ ? gap : gap / std::sqrt(std::abs((marks_[i].time - now).count) + 1);
  };
  const std::size_t most_bytes = std::min(limit_ - limit_ / 8, is_sparse_ ? sparse_bytes : limit_);
  while (marks_.size() > 2 &&
         (bytes_ > most_bytes || marks_.size() > (is_sparse_ ? sparse_marks : most_marks))) {
    std::size_t least = 1;
    for (std::size_t i = 2; i + 1 < marks_.size(); ++i) {
      if (worth(i) < worth(least)) least = i;
    }
    erase(marks_.begin() + static_cast<std::ptrdiff_t>(least));
  }
}

}  // namespace tricycle
