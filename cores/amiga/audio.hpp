// Paula's four sound channels, each the state machine of the Hardware Reference Manual's chapter 5.
//
//   idle --DMA on--> first fetch --word--> second fetch --word--> high byte <--period--> low byte
//
// The first word comes from wherever the pointer was left, and is dropped. Without DMA, a write to
// AUDxDAT goes straight to the high byte. A channel stops only after a low byte, and only if its
// last interrupt has not been cleared.
#pragma once

#include <algorithm>
#include <array>

#include "cores/amiga/registers.hpp"
#include "cores/base/sound_sink.hpp"

namespace tricycle::amiga {

class Audio {
 public:
  static constexpr int channel_count = 4;

  /// The rest of Paula, for the length of one call.
  struct Wires {
    Time now;
    u16 adkcon;
    u16 intreq;
    SoundSink& sound;
    u16 raised = 0;  ///< The interrupts that the call asks for.
  };

  /// `enabled` has a bit for each channel.
  void set_dma(int enabled);
  /// AUDxLEN, AUDxPER, AUDxVOL or AUDxDAT; DMA writes the last of these too.
  void write(u16 address, u16 value, Wires& wires);

  /// When a period next ends.
  [[nodiscard]] Time deadline() const {
    return std::min(std::min(channels_[0].period_end, channels_[1].period_end),
                    std::min(channels_[2].period_end, channels_[3].period_end));
  }
  /// The periods that end before this neither ask for an interrupt nor look at INTREQ.
  [[nodiscard]] Time interrupt_deadline() const;
  void end_periods(Wires& wires);

  /// Once a line, Paula tells Agnus which channels want a word: a bit for each.
  u8 take_requests();
  /// Whether the word that the channel is about to get is the last from where its pointer is.
  [[nodiscard]] bool wants_restart(int number) const;

  /// What a channel is playing, for a debugger.
  struct Voice {
    bool is_playing;
    int volume;
    u16 period;
    u16 length;
  };
  [[nodiscard]] Voice voice(int number) const;

  void silence(Wires& wires);
  void fields(StateVisitor& visit) { visit("channel", channels_); }

 private:
  enum class State : u8 { idle, first_fetch, second_fetch, high_byte, low_byte };

  struct Channel {
    u16 length = 0;
    u16 period = 0;
    u16 volume = 0;
    u16 data = 0;
    u16 buffer = 0;
    u16 words_left = 0;
    State state = State::idle;
    bool dma_on = false;
    bool wants_word = false;
    bool has_restarted = false;  ///< The manual's intreq2.
    i32 level = 0;
    Time period_end = Time::never();

    void fields(StateVisitor& visit);
  };

  static void start_dma(Channel& channel);
  void take_word(int number, Wires& wires);
  void play(int number, State half, Wires& wires);
  void ask_for_more(int number, Wires& wires);
  void put_out(int number, i32 level, Wires& wires);

  std::array<Channel, channel_count> channels_{};
};

}  // namespace tricycle::amiga
