// Reading and writing the registers. See routes.hpp for where a write goes, and when.
#include <utility>

#include "cores/amiga/chipset.hpp"

namespace tricycle::amiga {
namespace {

// Slots from a change in INTREQ or INTENA to the CPU's seeing it.
constexpr int level_delay = 3;
constexpr int cia_delay = 1;
// And from a change in DMACON to the bitplane sequencer's.
constexpr int sequencer_delay = 3;
// And from a write to BPLCON0 to the change in the shifters' speed.
constexpr int resolution_delay = 2;

}  // namespace

std::optional<u16> Chipset::read_others(u16 address) {
  if (address == reg::clxdat) return video_->take_collisions(reach_denise());
  if (address == reg::dskbytr) return disk_.take_dskbytr(agnus_.allows(dma::disk));
  return peek(address);
}

std::optional<u16> Chipset::peek(u16 address) const {
  switch (address) {
    case reg::dmaconr: return dmaconr();
    case reg::vposr: return agnus_.vposr();
    case reg::vhposr: return agnus_.vhposr();
    case reg::joy0dat: return ports_.joy0dat();
    case reg::joy1dat: return ports_.joy1dat();
    case reg::adkconr: return adkcon_;
    case reg::pot0dat: return ports_.potdat(0);
    case reg::pot1dat: return ports_.potdat(1);
    case reg::potgor: return ports_.potgor();
    case reg::serdatr:  // only a write can have set RBF, and that sets OVRUN too (Toni Wilen)
      return uart_.serdatr(now_) | ((interrupts_.intreq & irq::rbf) != 0 ? 0xC000 : 0);
    case reg::dskbytr: return DiskController(disk_).take_dskbytr(agnus_.allows(dma::disk));
    case reg::intenar: return interrupts_.intena;
    case reg::intreqr: return interrupts_.intreq;
    default: return video_->peek(address);
  }
}

void Chipset::write(u16 address, u16 value) {
  if (within(address, reg::color00, reg::color31) &&
      video_->write_later({x_of_slot(agnus_.beam.h), address, value})) {
    return;
  }
  const Route route = routes_[address / 2];
  if (!route.to_others) return video_->write(reach_denise(), address, value);
  if (route.to_video) video_->write(reach_denise(), address, value);
  if (address == reg::bplcon0) delay(resolution_delay, signal::resolution, value);
  const int slots = route.delay;
  // For one slot, neither the old DDFSTRT nor the new one matches.
  if (address == reg::ddfstrt) delay(slots - 1, address, 0xFF);
  slots == 0 ? apply(address, value) : delay(slots, address, value);
}

void Chipset::delay(int slots, u16 address, u16 value) {
  delayed_.add(now_ + slot_length * slots, {address, value});
  if (is_running_ahead_ && is_news({address, value})) has_news_ = true;
  next_event_ = std::min(next_event_, delayed_.next());
}

void Chipset::apply(u16 address, u16 value) {
  switch (address) {
    case signal::ipl:
      if (now_ > level_held_after_) {
        late_level_ = value & 7;
      } else {
        ipl_ = value & 7;
      }
      return;
    case signal::ersy: return follow_ersy();
    case reg::vposw: return write_vposw(value);
    case reg::vhposw: return write_vhposw(value);
    case reg::bplcon0:
      write_agnus(address, value);
      if (agnus_.awaits_external_sync() || agnus_.beam.stopped) follow_ersy();
      return;
    case reg::intreq: interrupts_.write_intreq(value); return update_level();
    case reg::intena:
      interrupts_.intena = set_or_cleared(interrupts_.intena, value);
      return update_level();
    case reg::dmacon: return write_dmacon(value);
    case signal::resolution: return video_->set_resolution(reach_denise(), value);
    case reg::adkcon:
      play_until(now_ + Ticks{1});
      adkcon_ = set_or_cleared(adkcon_, value);
      return;
    case reg::dsklen: disk_.write_dsklen(value, adkcon_); return raise(disk_.take_interrupts(), 1);
    case reg::dsksync: return disk_.write_dsksync(value);
    case reg::serper: return uart_.write_serper(value);
    case reg::serdat:
      uart_.write_serdat(value);
      scheduler_.schedule(Event::uart, std::max(uart_.deadline(), now_ + slot_length));
      next_event_ = std::min(next_event_, scheduler_.next());
      return;
    case reg::potgo: return ports_.write_potgo(value);
    case reg::joytest: return ports_.write_joytest(value);
    case reg::bltcon0l:
    case reg::bltsizv:
    case reg::bltsizh:
      if (!agnus_.is_ecs()) return;
      break;
    default: break;
  }
  if (within(address, reg::bltcon0, reg::bltadat)) {
    blitter_.write(address, value);
    if (address == reg::bltsize || address == reg::bltsizh) plan_copper(0);
  } else if (address == reg::copcon || within(address, reg::cop1lch, reg::copjmp2)) {
    copper_.write(address, value);
    plan_copper(0);
  } else if (within(address, reg::aud0lch, reg::aud3dat) && address % reg::audio_stride >= 4) {
    with_audio([&](Audio::Wires& wires) { audio_.write(address, value, wires); });
  } else {
    write_agnus(address, value);
  }
}

void Chipset::write_agnus(u16 address, u16 value) {
  fetch_planes();
  agnus_.write(address, value);
  plan_fetches();
  plan_claims(0);
}

void Chipset::write_dmacon(u16 value) {
  const bool had_planes = agnus_.allows(dma::bitplanes);
  write_agnus(reg::dmacon, value);
  if (agnus_.allows(dma::bitplanes) != had_planes)
    delay(sequencer_delay, signal::bitplane_dma, had_planes ? 0 : 1);
  with_audio([&](Audio::Wires& /*wires*/) {
    audio_.set_dma(agnus_.allows(dma::master) ? agnus_.dmacon() : 0);
  });
  plan_copper(0);
}

void Chipset::raise(u16 sources, int slots) {
  if (sources != 0) delay(slots, reg::intreq, set_bits | sources);
}

void Chipset::update_level() {
  const u8 level = interrupts_.level();
  if (std::exchange(level_, level) != level) delay(level_delay, signal::ipl, level);
}

void Chipset::pass_late_level() {
  delayed_.add_first(now_ + slot_length, {signal::ipl, late_level_.value_or(ipl_)});
  late_level_.reset();
  next_event_ = std::min(next_event_, delayed_.next());
}

void Chipset::set_interrupt_line(u16 source, bool asserted) {
  if (asserted && (interrupts_.held & source) == 0) raise(source, cia_delay);
  interrupts_.held = set_or_cleared(interrupts_.held, asserted ? set_bits | source : source);
}

}  // namespace tricycle::amiga
