// What Weft changes in a module between clang's optimiser and its code generator, which for this
// target gets some things wrong and refuses others. driver/clang.cpp runs the steps in order. A new
// one is a function like these, most of it a call of IrFunction::rewrite().
#pragma once

#include "tools/toolchain/ir/module.hpp"

namespace weft::toolchain {

// Gives every local an alignment of exactly one word. The code generator puts smaller ones at one
// address, and refuses larger ones, which are therefore aligned by hand within a larger block.
void align_locals(IrModule& module);

// A thread-local variable is an array with an element for each thread. Where a declaration does not
// give the element's size, the file that defines the variable does, as `NAME.thread_stride`.
void index_unsized_thread_locals(IrModule& module);

// The code generator takes only globals as "m" operands of inline assembly. This passes any other
// address in a register, and writes the operand as `rN[0]`.
void pass_memory_operands_in_registers(IrModule& module);

// XS1 compares only words. The code generator extends 8-bit and 16-bit operands afresh for every
// comparison, even in a loop that does not change them. This extends them in the cheapest way.
void widen_comparisons(IrModule& module);

// LLVM knows no floating-point instruction for this target. This writes each operation on `float`
// that the unit has as inline assembly, with a note that lets the optimiser move it.
void use_floating_point_unit(IrModule& module);

// The code generator uses as few registers as it can, which leaves the optimiser none to overlap
// the unit's long operations in. This makes a function with a loop of them save r4 to r9.
void free_registers_for_float_loops(IrModule& module);

// An event jumps to a label whose address the program gave to a resource, from an `asm goto` that
// lists the label and does not use it. LLVM assumes that an `asm goto` uses its labels, and feels
// free to put a block of its own on the way to one. The event would skip that block. So such waits
// pass through the optimiser disguised as computed jumps, whose edges it cannot split.
bool has_event_waits(const IrModule& module);
void disguise_event_waits(IrModule& module);
// Returns whether there were any.
bool restore_event_waits(IrModule& module);

// LLVM takes any volatile assembly to read and write all memory. This tells it, before it
// optimises, that the marks which <weft/timing.h> puts into loops touch none of the program's.
bool has_timing_marks(std::string_view ir);
void lighten_timing_marks(IrModule& module);

}  // namespace weft::toolchain
