#pragma once

#include "tools/toolchain/assembler/builder.hpp"
#include "tools/toolchain/assembler/cursor.hpp"

namespace weft::toolchain {

// Gives the value of a name that the source has not defined, if it has one where it stands.
using NamedConstants = std::optional<int64_t> (*)(std::string_view name);

// C's operators and precedence, and XMOS's `a $M b` for the larger of two.
Expression parse_expression(Cursor& cursor, ObjectBuilder& builder,
                            NamedConstants constants = nullptr);
// An expression whose value must be known by now.
int64_t parse_constant(Cursor& cursor, ObjectBuilder& builder);

}  // namespace weft::toolchain
