// The dividers of an ECP5's PLL.
#pragma once

#include <vector>

namespace weft::synthesis {

// The phase detector runs at the oscillator's rate over `input`. The PLL's own oscillator, the
// VCO, runs at that times `feedback`, and the node's clock at the VCO's rate over `output`.
struct Pll {
  unsigned input = 1;
  unsigned feedback = 1;
  unsigned output = 1;

  double detector_mhz(double oscillator_mhz) const { return oscillator_mhz / input; }
  double vco_mhz(double oscillator_mhz) const { return detector_mhz(oscillator_mhz) * feedback; }
  double output_mhz(double oscillator_mhz) const { return vco_mhz(oscillator_mhz) / output; }
};

// Every setting that is within the PLL's limits. Of those with one output, the best comes first.
std::vector<Pll> pll_settings(double oscillator_mhz);

}  // namespace weft::synthesis
