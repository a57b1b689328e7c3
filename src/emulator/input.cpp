#include "emulator/input.hpp"

#include <array>
#include <utility>

#include "emulator/typist.hpp"

namespace tricycle {
namespace {

template <std::size_t... kinds>
Input blank_input(std::size_t kind, std::index_sequence<kinds...> /*all*/) {
  return std::array{Input(std::in_place_index<kinds>)...}[kind];
}

}  // namespace

void input::Keys::fields(StateVisitor& visit) { visit_keys(visit, "held", held); }

void input::MouseMove::fields(StateVisitor& visit) {
  visit("dx", dx);
  visit("dy", dy);
}

void input::TapeButton::fields(StateVisitor& visit) {
  visit("button", kind, Kind::seek);
  visit("block", block);
}

void input::Poke::fields(StateVisitor& visit) {
  visit("address", address);
  visit.buffer("bytes", bytes);
}

void input::SetRegister::fields(StateVisitor& visit) {
  visit.text("name", name);
  visit("value", value);
}

void TimedInput::fields(StateVisitor& visit) {
  constexpr std::size_t kinds = std::variant_size_v<Input>;
  std::size_t kind = input.index();
  visit("time", time);
  visit("kind", kind, kinds - 1);
  if (kind != input.index()) input = blank_input(kind, std::make_index_sequence<kinds>());
  std::visit([&](auto& each) { each.fields(visit); }, input);
}

}  // namespace tricycle
