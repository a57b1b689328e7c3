// Who gets each slot, and what they do with it.
#include <bit>

#include "cores/amiga/blitter_area.hpp"
#include "cores/amiga/chipset.hpp"

namespace tricycle::amiga {
namespace {

// The manual: the blitter gives way when the CPU has been refused this many slots in a row.
constexpr int slots_to_starve = 3;
// Slots from the cause to the bit in INTREQ. From vAmiga, measured with tests/guest/amiga.
constexpr int blitter_done_delay = 2;

// Over fewer, the reckoning costs more than it saves.
constexpr int slots_worth_whole_words = 20;

constexpr int last_paula_slot = first_sprite_slot - 2;

/// Paula's slots are every other one.
constexpr u64 to_alternate_bits(u64 four) {
  return (four & 1) | (four & 2) << 1 | (four & 4) << 2 | (four & 8) << 3;
}

}  // namespace

bool Chipset::run_to_free_slot(Time request, Time limit) {
  while (now_ < limit) {
    if (now_ >= next_event_) {
      if (has_news_) return false;
      handle_events();
    }
    const Time calm = calm_until();
    // The blitter gains nothing from one calm slot by itself.
    if (blits() ? now_ + slot_length < calm && !blitter_.is_finishing() : now_ < calm) {
      if (run_calm_slots(request, std::min(calm, limit))) return true;
    } else {
      const bool taken = run_slot(now_ - slot_length * slots_to_starve >= request);
      if (!taken && now_ >= request) return true;
      end_slot();
      skip_taken_slots(limit);
    }
  }
  return false;
}

bool Chipset::run_ahead_to(Time time) {
  has_news_ = delayed_.holds(is_news);
  is_running_ahead_ = true;
  run_to(time);
  is_running_ahead_ = has_news_ = false;
  return now_ >= time;
}

// ---- Calm slots

/// As `run_slot` and `end_slot` would, but only until the blitter is finishing.
[[gnu::noinline]] bool Chipset::run_calm_blitter(int wanted, int end) {
  const SlotTable& slots = agnus_.slots();
  const int starved = blitter_has_priority() ? end : wanted + slots_to_starve;
  const int last = std::min(starved, end);
  int h = slots.free_from(agnus_.beam.h);
  bool tries_words = last - h >= slots_worth_whole_words;
  for (; h < last; h = slots.free_from(h + 1)) {
    if (tries_words && blitter_.is_at_start_of_word()) [[unlikely]] {
      tries_words = false;
      const bool shuts_cpu_out = blitter_has_priority() && blitter_.keeps_the_bus();
      h = blit_whole_words(h, shuts_cpu_out ? end : wanted);
      if (h >= last) break;
    }
    if (next_fetch_ < h && blitter_.may_write()) {
      agnus_.beam.h = h;
      before_write(blitter_.destination());
    }
    if (!blitter_.step<Logging::off>(ram_).used_bus && h >= wanted) break;
    if (blitter_.is_finishing()) {
      move_to(h + 1);
      return false;
    }
  }
  move_to(std::min(h, end));
  return h < end;
}

/// Returns the slot in which the blitter goes on.
[[gnu::noinline]] int Chipset::blit_whole_words(int h, int end) {
  const SlotTable& slots = agnus_.slots();
  if (end <= h) return h;
  const int length = blitter_.slots_in_word();
  const int words = std::min(slots.free_between(h, end) / length, blitter_.words_to_come());
  if (words < 2) return h;
  if (next_fetch_ < end && agnus_.may_fetch(blitter_.destination(), blitter_.reach_of(words), ram_))
    return h;
  blitter_.run_words(ram_, words);
  return slots.free_after(h, words * length);
}

// ---- Slot by slot

// Only a Copper that is pausing, or a blitter that is finishing, acts in a slot that is taken.
inline void Chipset::skip_taken_slots(Time limit) {
  const int free = agnus_.slots().free_from(agnus_.beam.h);
  if (free == agnus_.beam.h || copper_.is_pausing() || blitter_.is_finishing()) return;
  const Time due = std::min(limit, std::min(next_event_, next_claim_));
  if (now_ < due) move_to(std::min(free, slot_at(due)));
}

/// Returns false if it leaves the bus to the CPU.
inline bool Chipset::run_slot(bool cpu_is_starved) {
  const Slot slot = agnus_.slots()[agnus_.beam.h];
  bool taken = slot.is_always_taken();
  if (now_ >= next_claim_) {
    taken = taken || run_claim(slot);
    if (agnus_.beam.h == last_paula_slot) audio_requests_ = disk_requests_ = 0;
    plan_claims(1);
  }
  if (now_ >= copper_wake_ && (!taken || copper_.is_pausing())) taken = run_copper() || taken;
  if (!blits()) return taken;
  const bool must_wait = taken || (cpu_is_starved && !blitter_has_priority());
  return (!(must_wait && blitter_.needs_free_slot()) && run_blitter()) || taken;
}

void Chipset::end_careful_slot() {
  fetch_planes();
  if (fitting_.lockstep) draw();
  if (ram_.log == nullptr) return;
  for (auto cycle = ram_.log->rbegin(); cycle != ram_.log->rend() && cycle->start == Time::never();
       ++cycle) {
    cycle->start = now_ - slot_length;
  }
}

inline bool Chipset::run_claim(Slot slot) {
  if (slot.owner == Owner::sprite) {
    if (!bit(agnus_.sprite_claims(), agnus_.beam.h)) return false;
    video_->fetch_sprite(reach_denise(), agnus_, ram_, slot);
    return true;
  }
  if (slot.owner == Owner::audio)
    return bit(audio_requests_, slot.number) && run_audio_slot(slot.number);
  return slot.owner == Owner::disk && bit(disk_requests_, slot.number) && run_disk_slot();
}

bool Chipset::run_audio_slot(int channel) {
  if (!agnus_.allows(low_word(1 << channel))) return false;
  with_audio([&](Audio::Wires& wires) {
    const u16 data = agnus_.fetch_audio(channel, audio_.wants_restart(channel), ram_);
    audio_.write(low_word(reg::aud0dat + channel * reg::audio_stride), data, wires);
  });
  return true;
}

bool Chipset::run_disk_slot() {
  if (!agnus_.allows(dma::disk) || disk_.words_to_transfer() == 0) return false;
  if (disk_.is_writing()) {
    disk_.give_word(ram_.fetch(agnus_.disk_pointer, channel::disk));
  } else {
    before_write(agnus_.disk_pointer);
    ram_.write(agnus_.disk_pointer, disk_.take_word(), channel::disk);
    agnus_.disk_pointer += 2;
  }
  raise(disk_.take_interrupts(), disk_delay);
  return true;
}

inline bool Chipset::run_copper() {
  const Beam& beam = agnus_.beam;
  if (!agnus_.allows(dma::copper)) return false;
  if (!copper_.has_turn(beam)) return copper_.wastes(beam);
  const Copper::Outcome outcome =
      copper_.step(beam, ram_, blitter_.holds_copper(), agnus_.is_ecs());
  if (outcome.moves) {
    const auto [address, value] = outcome.move;
    if (ram_.log != nullptr)
      ram_.note(BusCycle::Kind::write, custom_base + address, value, channel::copper,
                copper_.pc() - 4);
    write(address, value);
  }
  if (!outcome.used_bus) plan_copper(1);
  return outcome.used_bus;
}

bool Chipset::run_blitter() {
  if (blitter_.may_write()) before_write(blitter_.destination());
  const Blitter::Outcome outcome = blitter_.step<Logging::on>(ram_);
  if (outcome.finished) raise(irq::blit, blitter_done_delay);
  return outcome.used_bus;
}

// ---- Bitplanes

void Chipset::fetch_late_planes() {
  const int end = std::min(agnus_.beam.h, agnus_.slots().fetch_end());
  video_->fetch_planes(agnus_, ram_, {next_fetch_, end, drawn_line_.line_length()});
  plan_fetches();
}

// ---- What is due next

/// All fetches before the beam have been made.
void Chipset::plan_fetches() {
  const int first = std::max(agnus_.beam.h, agnus_.slots().fetch_begin());
  next_fetch_ = first < agnus_.slots().fetch_end() ? first : no_fetch;
}

void Chipset::plan_claims(int slots_ahead) {
  if (is_careful_) return;
  next_claim_ = Time::never();
  const int h = agnus_.beam.h + slots_ahead;
  if (h > last_sprite_slot) return;
  u64 claims = agnus_.sprite_claims();
  if ((audio_requests_ | disk_requests_) != 0) {
    claims |= to_alternate_bits(disk_requests_) << first_disk_slot |
              to_alternate_bits(audio_requests_) << first_audio_slot | u64{1} << last_paula_slot;
  }
  if (claims >> h != 0)
    next_claim_ = line_start_ + slot_length * (h + std::countr_zero(claims >> h));
}

void Chipset::plan_copper(int slots_ahead) {
  if (fitting_.lockstep) return;
  Beam beam = agnus_.beam;
  beam.h += slots_ahead;
  copper_wake_ =
      agnus_.allows(dma::copper)
          ? line_start_ + slot_length * copper_.next_active_slot(beam, blitter_.fewest_slots_left())
          : Time::never();
}

}  // namespace tricycle::amiga
