// tricycle-describe TEMPLATE OUT: fills in the manual page or a completion. The build runs it.
#include <fstream>
#include <iostream>

#include <fmt/core.h>

#include "describe/parts.hpp"

int main(int argc, char** argv) {
  using namespace tricycle::describe;
  if (argc != 3) return 2;
  const auto usages = tricycle::cli::describe_command_line();
  Parts parts = manual_parts(usages);
  parts.merge(completion_parts(usages));
  parts["VERSION"] = TRICYCLE_VERSION;

  std::ifstream in(argv[1]);
  std::string text(std::istreambuf_iterator<char>(in), {});
  for (const auto& [name, part] : parts) text = replaced(text, fmt::format("@{}@", name), part);
  if (in && std::ofstream(argv[2]) << text << std::flush) return 0;
  std::cerr << "tricycle-describe: cannot make " << argv[2] << " from " << argv[1] << '\n';
  return 2;
}
