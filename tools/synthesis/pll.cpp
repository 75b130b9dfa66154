#include "tools/synthesis/pll.hpp"

#include <algorithm>
#include <cmath>

namespace weft::synthesis {
namespace {

// These are the limits in LiteX's ECP5PLL. Project Trellis's ecppll has the same but for the phase
// detector, which it lets run as slowly as 3.125 MHz.
constexpr double kLeastDetectorMhz = 10;
constexpr double kLeastVcoMhz = 400;
constexpr double kMostVcoMhz = 800;
constexpr double kMostOutputMhz = 400;
constexpr unsigned kLargestDivider = 128;

}  // namespace

std::vector<Pll> pll_settings(double oscillator_mhz) {
  std::vector<Pll> settings;
  for (Pll pll; pll.detector_mhz(oscillator_mhz) >= kLeastDetectorMhz; ++pll.input) {
    for (pll.feedback = 1; pll.vco_mhz(oscillator_mhz) <= kMostVcoMhz; ++pll.feedback) {
      if (pll.vco_mhz(oscillator_mhz) < kLeastVcoMhz) continue;
      for (pll.output = 1; pll.output <= kLargestDivider; ++pll.output) {
        if (pll.output_mhz(oscillator_mhz) <= kMostOutputMhz) settings.push_back(pll);
      }
    }
    pll.feedback = 1;
  }
  // A VCO in the middle of its range has the most margin. After that a faster detector is better.
  std::ranges::stable_sort(settings, {}, [&](const Pll& pll) {
    return std::abs(pll.vco_mhz(oscillator_mhz) - (kLeastVcoMhz + kMostVcoMhz) / 2);
  });
  return settings;
}

}  // namespace weft::synthesis
