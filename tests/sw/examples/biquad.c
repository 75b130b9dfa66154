// The levels are those of a Butterworth filter: 1 / (1 + (tan(pi f / fs) / tan(pi fc / fs))^4).
// cc: -mhard-float
// run: --system ../../../tb/regress/systems/float.toml
// stdout:  500 Hz:  -0.0 dB
// stdout: 2000 Hz:  -3.0 dB
// stdout: 8000 Hz: -25.7 dB
#include "../../../sw/examples/biquad/biquad.c"
