"""Toggle coverage: which bits of the RTL's signals have both risen and fallen.

tb/node/toggles.hpp watches the signals that make_public() names, and read() merges what it wrote.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyslang import ast
from rtl_design import elaborate

INDEX = re.compile(r"\[\d+\]")
# Bits are sampled once in a cycle, so a clock seems still. `unused` only gathers bits for the linter.
LEFT_OUT = re.compile(r"clk(_[io])?|unused\w*")
# Between them these hold every module of a node.
NODES = (("Fpu=1", "Wishbone=1"), ("Switch=0", "Links=0", "LinksPerCore=1", "Burst=0", "PlainPorts=1"))


def signals(rtl: Path) -> dict[str, tuple[str, list[str]]]:
    """The module and bits of each port, register and wire, by its path without indices."""
    found: dict[str, tuple[str, list[str]]] = {}

    def visit(node: Any) -> Any:
        if isinstance(node, ast.PackageSymbol | ast.SubroutineSymbol | ast.ProceduralBlockSymbol):
            return ast.VisitAction.Skip
        if isinstance(node, ast.StatementBlockSymbol) or getattr(node, "isUninstantiated", False):
            return ast.VisitAction.Skip
        if isinstance(node, ast.VariableSymbol | ast.NetSymbol) and not LEFT_OUT.fullmatch(node.name):
            element = node.type
            while element.isUnpackedArray:
                element = element.arrayElementType
            path = INDEX.sub("", node.hierarchicalPath)
            if path not in found or element.bitWidth > len(found[path][1]):
                found[path] = node.declaringDefinition.name, list(bit_names(element))
        return ast.VisitAction.Advance

    for parameters in NODES:
        compilation, _driver = elaborate(rtl, *parameters)
        compilation.getRoot().topInstances[0].visit(visit)
    return found


def make_public(rtl: Path) -> None:
    names = {(module, path.rpartition(".")[2]) for path, (module, _) in signals(rtl).items()}
    rules = [f'public_flat_rd -module "{module}" -var "{name}"\n' for module, name in sorted(names)]
    (rtl / "toggles.vlt").write_text("`verilator_config\n" + "".join(rules))


def bit_names(kind: Any) -> Iterator[str]:
    """From the lowest bit of a packed type."""
    kind = kind.canonicalType
    if kind.isStruct:
        for field in reversed([member for member in kind if isinstance(member, ast.FieldSymbol)]):
            yield from (f".{field.name}{name}" for name in bit_names(field.type))
    elif kind.isPackedArray:
        inner = list(bit_names(kind.arrayElementType))
        yield from (f"[{kind.fixedRange.lower + n}]{name}" for n in range(kind.fixedRange.width) for name in inner)
    else:
        yield from [""] if kind.bitWidth == 1 else (f"[{n}]" for n in range(kind.bitWidth))


def merge_elements(text: str, width: int) -> int:
    data, merged = bytes.fromhex(text), 0
    size = next((size for size in (1, 2, 4, 8) if 8 * size >= width), 4 * -(-width // 32))
    for start in range(0, len(data), size):
        merged |= int.from_bytes(data[start : start + size], "little")
    return merged


def read(runs: Path, rtl: Path) -> dict[str, int]:
    """Gives 1 for each bit that toggled and 0 for any other, of each signal at its widest."""
    rises: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    falls: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    lines = {line for file in runs.glob("*.toggles") for line in file.read_text().splitlines()}
    for instance, width, rose, fell in map(str.split, lines):
        path = INDEX.sub("", instance)
        rises[path][int(width)] |= merge_elements(rose, int(width))
        falls[path][int(width)] |= merge_elements(fell, int(width))

    counts: dict[str, int] = {}
    for path, (_, names) in signals(rtl).items():
        if path in rises:
            widest = max(rises[path])
            # Verilator 5.006 takes the length of an array of single bits for its width.
            bits = names if len(names) in (1, widest) else [f"[{n}]" for n in range(widest)]
            both = rises[path][widest] & falls[path][widest]
            counts |= {path.removeprefix("weft_node.") + name: both >> n & 1 for n, name in enumerate(bits)}
    return counts
