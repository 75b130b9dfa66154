// Lists the signals of a Verilated model that were made public.
#pragma once

#include <verilated.h>
#include <verilated_syms.h>

#include <string_view>

#include "node_api.hpp"

// Verilator 5.006 has only the second of these, and 5.052 only the first.
template <typename Variable>
auto width_of(const Variable& variable, int) -> decltype(variable.entBits()) {
  return variable.entBits();
}
template <typename Variable>
unsigned width_of(const Variable& variable, long) {
  return variable.packed().elements();
}

// Only scopes whose path starts with `top` are listed, and they are named from there.
inline void list_public_signals(VerilatedContext& model, std::string_view top,
                                void (*visit)(void*, const WeftSignal*), void* context) {
  for (const auto& [path, scope] : *model.scopeNameMap()) {
    if (std::string_view(path).substr(0, top.size()) != top || !scope->varsp()) continue;
    for (const auto& [name, variable] : *scope->varsp()) {
      if (variable.isParam()) continue;
      const WeftSignal signal{path + top.size(), name, variable.datap(), variable.totalSize(),
                              width_of(variable, 0)};
      visit(context, &signal);
    }
  }
}
