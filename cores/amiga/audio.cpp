#include "cores/amiga/audio.hpp"

#include <algorithm>
#include <utility>

namespace tricycle::amiga {
namespace {

constexpr u16 interrupt_of(int channel) { return low_word(irq::aud0 << channel); }

}  // namespace

void Audio::set_dma(int enabled) {
  for (int number = 0; number < channel_count; ++number) {
    Channel& channel = channels_[number];
    channel.dma_on = bit(enabled, number);
    if (channel.dma_on && channel.state == State::idle) start_dma(channel);
    if (!channel.dma_on && channel.state < State::high_byte) {
      channel.state = State::idle;
      channel.wants_word = false;
    }
  }
}

void Audio::start_dma(Channel& channel) {
  channel.state = State::first_fetch;
  channel.words_left = channel.length;
  channel.wants_word = true;
  channel.has_restarted = false;
}

void Audio::write(u16 address, u16 value, Wires& wires) {
  const int number = (address - reg::aud0lch) / reg::audio_stride;
  Channel& channel = channels_[number];
  switch (address - number * reg::audio_stride) {
    case reg::aud0len: channel.length = value; break;
    case reg::aud0per: channel.period = value; break;
    case reg::aud0vol: channel.volume = value; break;
    case reg::aud0dat:
      channel.data = value;
      take_word(number, wires);
      break;
    default: break;
  }
}

void Audio::take_word(int number, Wires& wires) {
  Channel& channel = channels_[number];
  if (!channel.dma_on) {
    const bool is_acknowledged = (wires.intreq & interrupt_of(number)) == 0;
    if (channel.state == State::idle && is_acknowledged) {
      wires.raised |= interrupt_of(number);
      play(number, State::high_byte, wires);
    }
  } else if (channel.state == State::first_fetch) {
    wires.raised |= interrupt_of(number);
    channel.state = State::second_fetch;
    channel.wants_word = true;
  } else {
    const bool is_last = channel.words_left == 1;
    channel.words_left = is_last ? channel.length : channel.words_left - 1;
    if (channel.state == State::second_fetch) return play(number, State::high_byte, wires);
    channel.has_restarted = channel.has_restarted || is_last;
  }
}

// A channel that is attached to the next is silent. It sends that one a volume where it would play
// its high byte, and a period where it would play its low byte.
void Audio::play(int number, State half, Wires& wires) {
  Channel& channel = channels_[number];
  const bool sends_volume = bit(wires.adkcon, number);
  const bool sends_period = bit(wires.adkcon, number + 4);
  const bool is_high = half == State::high_byte;
  const bool takes_word = is_high ? sends_volume || !sends_period : sends_period;

  channel.state = half;
  const i64 period = channel.period == 0 ? 0x10000 : channel.period;
  channel.period_end = wires.now + Ticks{period * ticks_per_slot};
  if (takes_word) {
    channel.buffer = channel.data;
    ask_for_more(number, wires);
  }
  if (sends_volume || sends_period) {
    if (takes_word && number + 1 < channel_count) {
      (is_high ? channels_[number + 1].volume : channels_[number + 1].period) = channel.buffer;
    }
    return put_out(number, 0, wires);
  }
  const int sample = sign_extend(is_high ? high_byte(channel.buffer) : low_byte(channel.buffer));
  // Two channels at their loudest come to three quarters of a 16-bit sample.
  put_out(number, sample * std::min(channel.volume & 0x7F, 64) * 3 / 2, wires);
}

void Audio::ask_for_more(int number, Wires& wires) {
  Channel& channel = channels_[number];
  channel.wants_word = channel.dma_on;
  if (std::exchange(channel.has_restarted, false) || !channel.dma_on) {
    wires.raised |= interrupt_of(number);
  }
}

void Audio::put_out(int number, i32 level, Wires& wires) {
  const Side side = number == 0 || number == 3 ? Side::left : Side::right;
  wires.sound.step(wires.now, level - std::exchange(channels_[number].level, level), side);
}

Audio::Voice Audio::voice(int number) const {
  const Channel& shown = channels_[number];
  return {shown.state != State::idle, std::min(shown.volume & 0x7F, 64), shown.period,
          shown.length};
}

Time Audio::interrupt_deadline() const {
  Time first = Time::never();
  for (const Channel& channel : channels_) {
    if (channel.has_restarted || !channel.dma_on) first = std::min(first, channel.period_end);
  }
  return first;
}

void Audio::end_periods(Wires& wires) {
  for (int number = 0; number < channel_count; ++number) {
    Channel& channel = channels_[number];
    if (channel.period_end > wires.now) continue;
    if (channel.state == State::high_byte) {
      play(number, State::low_byte, wires);
    } else if (channel.dma_on || (wires.intreq & interrupt_of(number)) == 0) {
      play(number, State::high_byte, wires);
    } else {
      channel.state = State::idle;
      channel.period_end = Time::never();
    }
  }
}

u8 Audio::take_requests() {
  int requests = 0;
  for (int number = 0; number < channel_count; ++number) {
    if (std::exchange(channels_[number].wants_word, false)) requests |= 1 << number;
  }
  return low_byte(requests);
}

bool Audio::wants_restart(int number) const {
  const Channel& channel = channels_[number];
  return channel.state == State::first_fetch || channel.words_left == 1;
}

void Audio::silence(Wires& wires) {
  for (int number = 0; number < channel_count; ++number) put_out(number, 0, wires);
  channels_ = {};
}

void Audio::Channel::fields(StateVisitor& visit) {
  visit("audlen", length);
  visit("audper", period);
  visit("audvol", volume);
  visit("auddat", data);
  visit("buffer", buffer);
  visit("words_left", words_left);
  visit("state", state, State::low_byte);
  visit("dma_on", dma_on);
  visit("wants_word", wants_word);
  visit("has_restarted", has_restarted);
  auto as_sample = static_cast<i16>(level);
  visit("level", as_sample);
  level = as_sample;
  visit("period_end", period_end);
}

}  // namespace tricycle::amiga
