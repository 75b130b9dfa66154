// What the shared library of a `verilog` device offers.
#pragma once

#include <cstdint>

#include "../node/node_api.hpp"

extern "C" {

// The ports of the wrapper that tools/verilog puts around the user's module.
struct WeftLogicPorts {
  uint64_t picoseconds;
  bool clock;
  bool reset_n;
  uint32_t levels_in[7];
  bool strobe;
  bool write;
  uint8_t select;
  uint32_t address;
  uint32_t data_in;

  uint32_t levels_out[7];
  bool ack;
  bool error;
  uint32_t data_out;
};

struct WeftLogicApi {
  void* (*create)();
  void (*destroy)(void* logic);
  // Sets the outputs from the inputs. Returns null, or why the logic has ended the run.
  const char* (*evaluate)(void* logic, WeftLogicPorts* ports);
  void (*list_signals)(void* logic, void (*visit)(void* context, const WeftSignal*), void* context);
};

__attribute__((visibility("default"))) const WeftLogicApi* weft_logic_api();
}
