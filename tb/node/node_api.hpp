// What a Verilated node's shared library offers. It holds nothing of Verilator's, so one `weft`
// loads nodes of any parameters, built by any version.
#pragma once

#include <cstddef>

extern "C" {

// A port, or a signal that was made public. It can be read and written in place.
struct WeftSignal {
  const char* scope;  // "g_core[0].u_complex"; empty for a port
  const char* name;
  void* data;
  size_t bytes;
  unsigned width;  // in bits, of one element; 0 for a port
};

struct WeftNodeApi {
  void* (*create)(int power_up_seed);
  void (*destroy)(void* node);
  void (*tick)(void* node);  // one rising edge
  void (*list_signals)(void* node, void (*visit)(void* context, const WeftSignal*), void* context);
};

__attribute__((visibility("default"))) const WeftNodeApi* weft_node_api();
}
