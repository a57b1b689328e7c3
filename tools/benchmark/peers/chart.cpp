// A bar for each workload and peer, on a logarithmic scale that starts from equal speed.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "report.hpp"

namespace tricycle::bench {
namespace {

constexpr int chart_width = 760;
constexpr int plot_left = 120;
constexpr int plot_right = 650;
constexpr int plot_top = 56;
constexpr int bar_pitch = 13;
constexpr int row_gap = 7;

struct Scale {
  explicit Scale(const Report& report) {
    for (const Row& row : report.rows) {
      for (const Figures& peer : row.peers) {
        lowest = std::min(lowest, std::floor(std::log2(peer.ratio.lowest)));
        highest = std::max(highest, std::ceil(std::log2(peer.ratio.highest)));
      }
    }
  }

  [[nodiscard]] long x(double ratio) const {
    return plot_left +
           std::lround((std::log2(ratio) - lowest) / (highest - lowest) * (plot_right - plot_left));
  }

  double lowest = 0;  ///< These are powers of two.
  double highest = 1;
};

/// From Okabe and Ito's set, which the colour-blind can tell apart.
const char* colour_of(const std::string& peer) {
  if (peer == "Fuse") return "#56b4e9";
  if (peer == "MAME") return "#e69f00";
  return peer == "vAmiga" ? "#009e73" : "#cc79a7";
}

std::string svg_text(long x, int y, const char* anchor, const std::string& text) {
  return fmt::format("<text x='{}' y='{}' text-anchor='{}'>{}</text>\n", x, y, anchor, text);
}

std::string svg_bar(const Scale& scale, const Figures& peer, int y) {
  const Spread& ratio = peer.ratio;
  const long from = scale.x(std::min(ratio.median, 1.0));
  const long to = scale.x(std::max(ratio.median, 1.0));
  return fmt::format("<rect x='{}' y='{}' width='{}' height='11' fill='{}'/>\n", from, y, to - from,
                     colour_of(peer.emulator)) +
         fmt::format("<path d='M{} {}.5H{}' stroke='#222'/>\n", scale.x(ratio.lowest), y + 5,
                     scale.x(ratio.highest)) +
         svg_text(std::max(to, scale.x(ratio.highest)) + 5, y + 10, "start",
                  fmt::format("{}× {}", rounded(ratio.median), peer.emulator));
}

}  // namespace

std::string as_svg(const Report& report) {
  const Scale scale(report);
  std::string bars;
  int y = plot_top;
  for (const Row& row : report.rows) {
    if (row.peers.empty()) continue;
    const int middle = y + static_cast<int>(row.peers.size()) * bar_pitch / 2;
    bars += svg_text(plot_left - 10, middle + 3, "end", row.workload);
    for (const Figures& peer : row.peers) {
      bars += svg_bar(scale, peer, y);
      y += bar_pitch;
    }
    y += row_gap;
  }

  std::string grid;
  for (int power = static_cast<int>(scale.lowest); power <= scale.highest; ++power) {
    const double ratio = std::exp2(power);
    grid += fmt::format("<path d='M{}.5 {}V{}' stroke='{}'/>\n", scale.x(ratio), plot_top - 6, y,
                        power == 0 ? "#222" : "#ddd");
    grid += svg_text(scale.x(ratio), plot_top - 11, "middle", fmt::format("{:g}×", ratio));
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='11' fill='#222'>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n"
      "<text x='{2}' y='22' font-size='14'>A peer's CPU time over Tricycle's: median and "
      "range</text>\n"
      "{3}{4}</svg>\n",
      chart_width, y + 10, plot_left, grid, bars);
}

}  // namespace tricycle::bench
