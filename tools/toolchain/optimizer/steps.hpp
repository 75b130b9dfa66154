// The steps of the optimiser, which optimizer.cpp runs. Each leaves the function correct and
// linked.
#pragma once

#include "tools/toolchain/optimizer/code.hpp"

namespace weft::toolchain {

// Reads from the original of a copy, and does not compute again what a register already holds.
void reuse_values(AsmFunction& function);

// Drops what gives only bits that nothing uses.
void remove_unused_results(AsmFunction& function);

// Joins an instruction with the only one that reads its result.
void combine_pairs(AsmFunction& function);

// Gives both ends of a `mov` the same register where it can, and drops the `mov`.
void coalesce_moves(AsmFunction& function);

// Lets a loop go round by its conditional branch, where copies and a `bu` followed that.
void shorten_loop_ends(AsmFunction& function);

// Computes before a loop what does not change in it, while there are registers to spare.
void hoist_invariants(AsmFunction& function);

// Puts independent instructions between a slow one and the first that needs its result, and renames
// registers to make them independent.
void schedule_blocks(AsmFunction& function);

}  // namespace weft::toolchain
