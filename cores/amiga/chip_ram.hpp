// The memory that Agnus reaches, a word at a time. Addresses wrap at its size.
#pragma once

#include <array>

#include "cores/amiga/registers.hpp"
#include "cores/base/tripwires.hpp"
#include "cores/base/write_stamps.hpp"

namespace tricycle::amiga {

/// The DMA channels' names in a bus log.
namespace channel {
inline constexpr const char* copper = "Copper";
inline constexpr const char* disk = "disk";
inline constexpr std::array blitter{"blitter C", "blitter B", "blitter A", "blitter D"};
inline constexpr std::array audio{"audio 0", "audio 1", "audio 2", "audio 3"};
inline constexpr std::array bitplanes{"bitplane 1", "bitplane 2", "bitplane 3", "bitplane 4",
                                      "bitplane 5", "bitplane 6", "bitplane 7", "bitplane 8"};
inline constexpr std::array sprites{"sprite 0", "sprite 1", "sprite 2", "sprite 3",
                                    "sprite 4", "sprite 5", "sprite 6", "sprite 7"};
}  // namespace channel

/// `off` is for a caller that knows that there is no log.
enum class Logging { off, on };

class ChipRam {
 public:
  /// The size is a power of two.
  explicit ChipRam(std::span<u8> bytes)
      : bytes_(bytes.data()), mask_(static_cast<u32>(bytes.size() - 2)) {}

  /// Each access is added to the log, with no time: that is for the log's owner to fill in.
  BusLog* log = nullptr;
  // These hear only of writes.
  Tripwires* wires = nullptr;
  const WriteStamps* stamps = nullptr;

  [[nodiscard]] u32 size() const { return mask_ + 2; }

  [[nodiscard]] u16 peek(u32 address) const { return word_at(bytes_ + (address & mask_)); }

  /// The bytes from an address on; null if so many words would wrap.
  [[nodiscard]] const u8* row(u32 address, int words) const {
    return (address & mask_) + 2 * words <= mask_ + 2 ? bytes_ + (address & mask_) : nullptr;
  }

  /// How far a pointer, or each of a vector of them, has to go up to reach an address.
  template <class Pointers>
  [[nodiscard]] Pointers distance(Pointers pointers, u32 address) const {
    return (address - pointers) & mask_;
  }

  template <Logging logging = Logging::on>
  [[nodiscard]] u16 read(u32 address, const char* reader = nullptr) const {
    const u16 value = peek(address);
    if (logging == Logging::on && log != nullptr) [[unlikely]]
      note(BusCycle::Kind::read, address & mask_, value, reader);
    return value;
  }

  template <Logging logging = Logging::on>
  [[gnu::always_inline]] void write(u32 address, u16 value, const char* writer = nullptr) const {
    address &= mask_;
    put_word(bytes_ + address, value);
    if (stamps != nullptr) stamps->note(address, 2);
    if (wires != nullptr) [[unlikely]]
      wires->note(BusCycle::Kind::write, address, 2);
    if (logging == Logging::on && log != nullptr) [[unlikely]]
      note(BusCycle::Kind::write, address, value, writer);
  }

  /// Reads at a DMA pointer, and steps it on.
  u16 fetch(u32& pointer, const char* reader) const {
    pointer += 2;
    return read(pointer - 2, reader);
  }

  [[gnu::cold, gnu::noinline]] void note(BusCycle::Kind kind, u32 address, u16 value,
                                         const char* name, u32 origin = 0) const {
    log->push_back({Time::never(), kind, 2, value, address, ticks_per_slot, 0, name, origin});
  }

  static u16 word_at(const u8* bytes) { return word(bytes[0], bytes[1]); }
  static void put_word(u8* bytes, u16 value) {
    bytes[0] = high_byte(value);
    bytes[1] = low_byte(value);
  }

 private:
  u8* bytes_;
  u32 mask_;
};

}  // namespace tricycle::amiga
