// Whatever is done to an input, it is either refused with an Error or it runs.
#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "fuzz/subjects.hpp"
#include "helpers/rig.hpp"

namespace tricycle::fuzz {

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name
void PrintTo(const Subject& subject, std::ostream* out) { *out << subject.name; }

namespace {

/// A few changes, half of them near the start, where headers are.
Bytes mutated(Bytes input, std::mt19937& random) {
  const auto place = [&] {
    // Two draws in one expression would come in an order that depends on the build.
    const bool is_anywhere = random() % 2 == 0;
    return random() % (is_anywhere ? input.size() : std::min<std::size_t>(input.size(), 90));
  };
  for (auto changes = 1 + random() % 4; changes > 0 && !input.empty(); --changes) {
    const std::size_t at = place();
    const auto position = input.begin() + static_cast<std::ptrdiff_t>(at);
    switch (random() % 12) {
      case 0: input.resize(at); break;
      case 1: input.erase(position); break;
      case 2: input.insert(position, 1 + random() % 20, u8{input[at]}); break;
      case 3: input[at] = 0; break;
      case 4: input[at] = 0xFF; break;
      case 5: ++input[at]; break;
      case 6: input[at] = input[place()]; break;
      default: input[at] = low_byte(random());
    }
  }
  return input;
}

class Fuzz : public testing::TestWithParam<Subject> {};

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(all_subjects()), [](const auto& instance) {
  std::string name(instance.param.name);
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST_P(Fuzz, MutationsAreRefusedOrRun) {
  const Subject& subject = GetParam();
  const auto refusal_of = [&](const Bytes& input) {
    return test::error_from([&] { subject.take(input); });
  };
  const std::vector<Bytes> seeds = subject.seeds();
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    EXPECT_EQ(refusal_of(seeds[i]), "") << "seed " << i + 1;
  }
  std::mt19937 random(1);
  int ran = 0;
  for (int trial = 0; trial < subject.trials; ++trial) {
    const Bytes input = mutated(seeds[trial % seeds.size()], random);
    ASSERT_NO_THROW(ran += refusal_of(input).empty() ? 1 : 0) << testing::PrintToString(input);
  }
  EXPECT_GT(ran, 0);
}

}  // namespace
}  // namespace tricycle::fuzz
