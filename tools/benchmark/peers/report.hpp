// What was measured, as Markdown, as JSON and as a chart.
#pragma once

#include <string>
#include <vector>

namespace tricycle::bench {

struct Spread {
  /// There is at least one value.
  static Spread of(std::vector<double> values);

  double median = 0;
  double lowest = 0;
  double highest = 0;
  std::size_t rounds = 0;
};

struct Figures {
  std::string emulator;
  Spread speed;  ///< Emulated seconds for each second of CPU time.
  Spread ratio;  ///< Its CPU time over Tricycle's in the same round.
  double peak_megabytes = 0;
};

struct Row {
  std::string workload;
  std::string title;
  Figures tricycle;
  std::vector<Figures> peers;
};

struct WholeCommand {
  std::string name;
  std::string title;
  Spread seconds;  ///< Of wall time.
};

struct Report {
  std::vector<Row> rows;
  std::vector<WholeCommand> commands;
  std::vector<std::string> omissions;  ///< Each says what was not measured, and why.
};

std::string as_markdown(const Report& report);
std::string as_json(const Report& report);
std::string as_svg(const Report& report);

/// With as many digits as the noise deserves.
std::string rounded(double value);

}  // namespace tricycle::bench
