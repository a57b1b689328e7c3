// How each emulator is made to run a workload. docs/performance.md gives the settings' reasons.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "process.hpp"
#include "workload.hpp"

namespace tricycle::bench {

/// One run of one workload.
struct Trial {
  const Stage& stage;
  const Workload& workload;
  Path program;
  Path folder;   ///< Empty, and its own.
  Path picture;  ///< Where the last frame goes, without an extension; empty for none.
};

/// Of the stretch without its first second, which is the shorter of the two lengths.
struct Cost {
  double cpu;
  double peak_megabytes;
};

inline Cost cost_of_two_lengths(const Trial& trial, const std::function<Command(int)>& lasting) {
  const Usage shorter = run_command(lasting(1));
  const Usage longer = run_command(lasting(trial.workload.seconds));
  return {longer.cpu - shorter.cpu, longer.peak_megabytes};
}

// eight_bit_peers.cpp
Cost run_on_fuse(const Trial& trial);
Cost run_on_mame(const Trial& trial);

// amiga_peers.cpp
Cost run_on_vamiga(const Trial& trial);
Cost run_on_fs_uae(const Trial& trial);

}  // namespace tricycle::bench
