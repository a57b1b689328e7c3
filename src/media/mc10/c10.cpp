// .c10 and .cas: the bytes of a cassette, leaders and all, with nothing for its silences.
#include <algorithm>

#include "media/mc10/cassette.hpp"
#include "media/mc10/formats.hpp"
#include "support/binary.hpp"

namespace tricycle::media::mc10 {
namespace {

constexpr u32 gap_after_name = 500;  // milliseconds
constexpr u32 gap_after_file = 1000;

void add_signal(TapeBuilder& tape, Bytes bytes) {
  for (u8& byte : bytes) {  // A section plays its most significant bit first.
    int reversed = 0;
    for (int number = 0; number < 8; ++number) reversed = reversed << 1 | (byte >> number & 1);
    byte = low_byte(reversed);
  }
  constexpr u32 slow = tape_rate / 1200 / 2;
  constexpr u32 fast = tape_rate / 2400 / 2;
  const u32 zero = tape.add_symbols({{{slow}, {slow}}, {{fast}, {fast}}});
  tape.add_stream(zero, 1, bytes, static_cast<u32>(bytes.size() * 8));
}

/// How many bytes come before the next sync byte that has a leader byte in front.
std::size_t distance_to_block(ByteView bytes) {
  constexpr std::array<u8, 2> start{leader_byte, sync_byte};
  const auto found = std::search(bytes.begin(), bytes.end(), start.begin(), start.end());
  return found == bytes.end() ? bytes.size() : found - bytes.begin() + 1;
}

/// `rest` starts with a sync byte.
bool is_cut_end_block(ByteView rest) {
  return rest.size() == 1 || (rest.size() < 4 && rest[1] == end_block);
}

}  // namespace

bool is_c10(ByteView file) {
  const std::size_t leader =
      distance_to_block(file.first(std::min<std::size_t>(file.size(), 4096)));
  const auto leader_bytes =
      static_cast<std::size_t>(std::ranges::count(file.first(leader), leader_byte));
  return leader + 2 < file.size() && file[leader] == sync_byte && leader_bytes * 2 > leader &&
         (leader_bytes >= 16 || (file[leader + 1] == name_block && file[leader + 2] == 15));
}

Tape parse_c10(ByteView file, Warnings& warnings) {
  TapeBuilder tape(tape_rate);
  std::optional<u8> last_type;
  const auto add_block = [&](ByteView block, std::size_t leader) {
    tape.start_block();
    label_block(tape, block, warnings);
    Bytes signal(std::max(last_type == data_block ? 1 : leader_length, leader), leader_byte);
    signal.push_back(sync_byte);
    append(signal, block);
    signal.push_back(leader_byte);
    add_signal(tape, std::move(signal));
    last_type = block[0];
    if (block[0] != data_block)
      tape.add_gap(block[0] == end_block ? gap_after_file : gap_after_name);
  };

  for (ByteReader in(file); distance_to_block(in.rest()) < in.rest().size();) {
    const std::size_t skipped = in.take(distance_to_block(in.rest())).size();
    if (last_type == data_block && is_cut_end_block(in.rest())) break;
    const std::size_t number = tape.tape().blocks.size() + 1;
    const ByteView block = at_place(fmt::format("block {} at offset {}", number, in.offset()), [&] {
      in.byte();
      return in.take(ByteReader(in).take(2)[1] + 3);
    });
    add_block(block, skipped - 1);
  }
  if (!last_type) throw bad_input("no block starts after the leader at offset 0");
  if (last_type != end_block) {
    // CLOAD would wait for ever.
    const bool can_be_ended = last_type == data_block;
    warnings.push_back(fmt::format("the tape ends at block {}, with no end block{}",
                                   tape.tape().blocks.size(),
                                   can_be_ended ? "; one is added, but data may be missing" : ""));
    if (can_be_ended) add_block(make_block(end_block, {}), 1);
  }
  return std::move(tape).finish();
}

}  // namespace tricycle::media::mc10
