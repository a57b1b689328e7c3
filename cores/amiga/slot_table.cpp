#include "cores/amiga/slot_table.hpp"

#include <algorithm>

namespace tricycle::amiga {
namespace {

// The hardware's own limits on DDFSTRT and DDFSTOP.
constexpr int hard_start = 0x18;
constexpr int hard_stop = 0xD8;

constexpr Slot fixed_slot(int h, bool long_line) {
  if (h == (long_line ? longest_line : short_line) - 1) return {Owner::refresh};
  if (h % 2 == 0 || h > last_sprite_slot) return {};
  if (h < first_disk_slot) return {Owner::refresh};
  if (h < first_audio_slot) return {Owner::disk, low_byte((h - first_disk_slot) / 2)};
  if (h < first_sprite_slot) return {Owner::audio, low_byte((h - first_audio_slot) / 2)};
  return {Owner::sprite, low_byte((h - first_sprite_slot) / 2)};
}

}  // namespace

// The first Agnus starts only at the moment that DDFSTRT matches, and once in a line. The later one
// remembers that it is in the window, so it starts whenever DMA comes on there.
void SlotTable::Sequencer::compare(int h, const FetchSettings& settings) {
  if (h == 0 && settings.ecs) past_hard_start = false;
  if (h == hard_start) past_hard_start = true;
  if (h == settings.stop || h == hard_stop) {
    in_window = false;
    stopping = running;
  }
  if (h == settings.start) in_window = true;

  const bool starts = settings.ecs ? in_window && h % 2 == 0 : h == settings.start;
  if (!settings.enabled) {
    halt();
  } else if (starts && past_hard_start) {
    running = true;
  }
}

Slot SlotTable::Sequencer::step(const FetchSettings& settings) {
  constexpr std::array<u8, 8> order{8, 4, 6, 2, 7, 3, 5, 1};
  const int period = settings.period;
  const int unit = std::max(period, 8);
  if (phase == 0) in_last_unit = stopping;
  // A shorter period has every second of those, or every fourth. A longer one ends with a rest.
  const int place = (phase % period + 1) * (unit / period) - 1;
  const int plane = place < 8 ? order[place] : settings.planes + 1;
  const bool is_last = in_last_unit && phase >= unit - period;
  phase = low_byte((phase + 1) % unit);
  if (phase % 8 == 0 && in_last_unit) {
    halt();
    past_hard_start = past_hard_start && settings.ecs;
  }
  if (plane > settings.planes) return {};
  return {is_last ? Owner::last_bitplane : Owner::bitplane, low_byte(plane - 1)};
}

void SlotTable::Sequencer::halt() {
  running = stopping = in_last_unit = false;
  phase = 0;
}

void SlotTable::Plan::make(int h, Sequencer sequencer, const FetchSettings& wanted) {
  *this = {.first = h, .settings = wanted};
  before_slot[h] = sequencer;
  for (; h < longest_line; ++h) {
    sequencer.compare(h, settings);
    Slot slot = fixed_slot(h, settings.long_line);
    if (sequencer.running) {
      restarts = restarts || (fetch_end != 0 && !before_slot[h].running);
      fetch_begin = std::min(fetch_begin, h);
      fetch_end = h + 1;
      // Sprites lose their slots to a running sequencer even where no plane needs them.
      const Slot fetch = sequencer.step(settings);
      if (fetch.owner != Owner::none || slot.owner == Owner::sprite) slot = fetch;
    }
    // The first Agnus takes one more from them, as the sequencer makes ready to start.
    const bool makes_ready = !settings.ecs && settings.enabled && h + 1 == settings.start &&
                             (sequencer.past_hard_start || h + 1 == hard_start);
    slots[h] = makes_ready && slot.owner == Owner::sprite ? Slot{} : slot;
    before_slot[h + 1] = sequencer;
  }
  list_free_slots();
  for (h = fetch_end - settings.period; h >= first; --h) {
    const Slot last = slots[h + settings.period - 1];
    if (last.owner == Owner::bitplane && last.number == 0)
      units_from[h] = low_byte(units_from[h + settings.period] + 1);
  }
}

// The two past the end count as free, so that every search ends.
void SlotTable::Plan::list_free_slots() {
  int count = 0;
  for (int h = first; h < std::ssize(free); ++h) {
    free_before[h] = low_byte(count);
    if (h >= longest_line || !slots[h].is_always_taken()) free[count++] = low_byte(h);
  }
  for (int h = first; h < std::ssize(free); ++h) free_from[h] = free[free_before[h]];
}

void SlotTable::plan_from(int first, Sequencer sequencer, const FetchSettings& settings) {
  if (plan_.is_for(first, sequencer, settings)) return;
  for (const Plan& plan : recent_) {
    if (!plan.is_for(first, sequencer, settings)) continue;
    plan_ = plan;
    return;
  }
  plan_.make(first, sequencer, settings);
  recent_[oldest_++ % recent_.size()] = plan_;
}

void SlotTable::start_line(int length_of_last, const FetchSettings& settings) {
  plan_from(0, plan_.before_slot[length_of_last], settings);
}

void SlotTable::change(int h, const FetchSettings& settings) {
  if (settings != plan_.settings) plan_from(h, plan_.before_slot[h], settings);
}

void SlotTable::fields(StateVisitor& visit, int h, const FetchSettings& settings) {
  Sequencer sequencer = plan_.before_slot[h];
  visit("past_hard_start", sequencer.past_hard_start);
  visit("in_fetch_window", sequencer.in_window);
  visit("fetching", sequencer.running);
  visit("fetch_stopping", sequencer.stopping);
  visit("in_last_fetch_unit", sequencer.in_last_unit);
  visit("fetch_phase", sequencer.phase, 31);
  plan_from(h, sequencer, settings);
}

}  // namespace tricycle::amiga
