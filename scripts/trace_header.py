"""Prints a C++ header with a class for each packed struct and enum of the *_trace_pkg packages.

`retire_t` of `weft_core_trace_pkg` becomes `weft::trace::core::Retire`, with `pc()` and `set_pc()`
for its field `pc`. The accessors of a packed array take an index.
"""

import sys
from typing import Any

from pyslang import ast, syntax

CPP_KEYWORDS = {"auto", "char", "delete", "goto", "long", "private", "register", "short", "switch"}


def namespace_of(package: str) -> str:
    return package.removeprefix("weft_").removesuffix("_pkg").removesuffix("_trace")


def class_name(typedef: str) -> str:
    return "".join(word.capitalize() for word in typedef.split("_")[:-1])


def is_list(kind: Any) -> bool:
    """Whether this is a packed array of anything but single bits."""
    canonical = kind.canonicalType
    return bool(canonical.isPackedArray and canonical.elementType.bitWidth > 1)


class Header:
    def __init__(self) -> None:
        self.blocks: list[str] = []
        self.declared: set[str] = set()

    def cpp_type(self, kind: Any) -> str:
        """Names a type, and declares it first if it is a struct or an enum."""
        canonical = kind.canonicalType
        if not (canonical.isStruct or canonical.isEnum):
            if kind.bitWidth > 64:
                return f"Bits<{kind.bitWidth}>"
            return "bool" if kind.bitWidth == 1 else f"uint{32 if kind.bitWidth <= 32 else 64}_t"
        package, typedef = kind.lexicalPath.split("::")
        namespace, name = namespace_of(package), class_name(typedef)
        qualified = f"trace::{namespace}::{name}"
        if qualified not in self.declared:
            self.declared.add(qualified)
            body = (self.enum if canonical.isEnum else self.struct)(name, canonical)
            self.blocks.append(f"namespace weft::trace::{namespace} {{\n{body}}}\n")
        return qualified

    def enum(self, name: str, kind: Any) -> str:
        values = {member.name: int(member.value.value) for member in kind}
        members = "".join(f"  {member} = {value},\n" for member, value in values.items())
        cases = "".join(f'    case {name}::{member}: return "{member}";\n' for member in values)
        return (
            f"enum class {name} : uint32_t {{\n{members}}};\n"
            f"constexpr const char* name_of({name} value) {{\n"
            f'  switch (value) {{\n{cases}  }}\n  return "?";\n}}\n'
        )

    def struct(self, name: str, kind: Any) -> str:
        fields = "".join(self.accessors(field) for field in kind)
        return f"struct {name} : Bits<{kind.bitWidth}> {{\n{fields}}};\n"

    def accessors(self, field: Any) -> str:
        kind, lowest, indices = field.type, str(field.bitOffset), list[str]()
        while is_list(kind):
            kind = kind.canonicalType.elementType
            indices.append(f"unsigned index{len(indices)}")
            lowest += f" + {kind.bitWidth} * index{len(indices) - 1}"
        result = self.cpp_type(kind)
        if kind.canonicalType.isStruct or kind.bitWidth > 64:
            read = f"Bits::part<{result}>({lowest})"
            write = f"Bits::set_part({lowest}, to)"
        else:
            read = f"static_cast<{result}>(Bits::get({lowest}, {kind.bitWidth}))"
            write = f"Bits::set({lowest}, {kind.bitWidth}, static_cast<uint64_t>(to))"
        getter = field.name + "_" * (field.name in CPP_KEYWORDS)
        return (
            f"  [[gnu::always_inline]] constexpr {result} {getter}({', '.join(indices)}) const "
            f"{{ return {read}; }}\n"
            f"  constexpr void set_{field.name}({', '.join([*indices, f'{result} to'])}) "
            f"{{ {write}; }}\n"
        )


def main() -> None:
    compilation = ast.Compilation()
    for path in sys.argv[1:]:
        compilation.addSyntaxTree(syntax.SyntaxTree.fromFile(path))
    header = Header()
    for package in sorted(compilation.getPackages(), key=lambda package: str(package.name)):
        if package.name.endswith("_trace_pkg"):
            for member in package:
                if member.kind == ast.SymbolKind.TypeAlias:
                    header.cpp_type(member)
    print('// Generated from the trace packages.\n#pragma once\n#include "tb/trace/bits.hpp"\n')
    print("\n".join(header.blocks))


if __name__ == "__main__":
    main()
