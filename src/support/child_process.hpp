// Other programs, run with no shell.
#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

namespace tricycle {

/// Starts `command`, found on PATH, with `input` as its standard input and `output` as its other
/// two streams. Throws if it cannot be started.
pid_t start_process(std::vector<std::string> command, int input, int output);

/// All that `command` writes to either stream, whatever its exit status.
std::string output_of(const std::vector<std::string>& command);

}  // namespace tricycle
