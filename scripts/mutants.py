"""Plants faults in a copy of the RTL, all at once, each behind a switch.

The copy is built once. WEFT_MUTANT, read at power-up, gives the number of the fault that is on.
"""

import hashlib
import re
import shutil
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyslang import ast
from rtl_design import elaborate

SWAPS = {
    "&&": "||",
    "||": "&&",
    "==": "!=",
    "!=": "==",
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "+": "-",
    "-": "+",
    "&": "|",
    "|": "&",
    "^": "|",
}

SWITCH_FILE = "common/weft_mutant_pkg.sv"
SWITCH = "package weft_mutant_pkg;\n  {};\nendpackage\n"
FROM_ENVIRONMENT = r'int unsigned chosen = $c32("atoi(getenv(\"WEFT_MUTANT\"))")'

# An expression inside one of these may have to be constant, or does nothing in hardware.
CLOSED = ("Select", "MultipleConcatenation", "Assert", "Parameter", "Dimension", "Type", "CaseItem")
# These signals are for the checker and the linter, and synthesis drops them.
NO_LOGIC = re.compile("trace|unused")


@dataclass(frozen=True, order=True)
class Mutant:
    file: str  # from the RTL's directory
    start: int
    end: int
    line: int
    original: str
    changed: str

    def __str__(self) -> str:
        return " ".join(f"{self.file}:{self.line}: `{self.original}` as `{self.changed}`".split())


def is_live(syntax: Any) -> bool:
    """Whether an expression is the value of an assignment, or a condition, in a module's logic."""
    parent = syntax.parent
    while parent is not None and parent.kind.name.endswith(("Expression", "Predicate", "Pattern")):
        if any(word in parent.kind.name for word in CLOSED):
            return False
        if parent.kind.name.endswith("AssignmentExpression") and NO_LOGIC.search(str(parent.left).split()[-1]):
            return False
        syntax, parent = parent, parent.parent
    return parent is not None and parent.kind.name in (
        "ContinuousAssign",
        "ExpressionStatement",
        "ConditionalStatement",
    )


def constant(expression: Any, context: Any) -> bool | None:
    """Whether it is true, if the parameters decide that."""
    value = expression.eval(context)
    return value.isTrue() if value.isTrue() or value.isFalse() else None


def parts_left_in(node: Any, context: Any) -> list[Any] | None:
    """Gives the parts of a choice that the parameters leave in, or None if they decide nothing."""
    if isinstance(node, ast.ConditionalStatement | ast.ConditionalExpression):
        taken = constant(node.conditions[0].expr, context)
        if taken is not None:
            if isinstance(node, ast.ConditionalExpression):
                return [node.left if taken else node.right]
            return [side for side in [node.ifTrue if taken else node.ifFalse] if side is not None]
    if isinstance(node, ast.BinaryExpression):
        values = [constant(side, context) for side in (node.left, node.right)]
        deciding = {ast.BinaryOperator.LogicalAnd: False, ast.BinaryOperator.LogicalOr: True}
        if None not in values or (node.op in deciding and deciding[node.op] in values):
            return []
    return None


def find_mutants(rtl: Path) -> list[Mutant]:
    """Lists those of the logic that the default node holds."""
    compilation, driver = elaborate(rtl)
    sources = driver.sourceManager
    context = ast.EvalContext(compilation.getRoot())
    found = set()

    def visit(node: Any) -> Any:
        if isinstance(node, ast.PackageSymbol | ast.SubroutineSymbol | ast.ParameterSymbol):
            return ast.VisitAction.Skip
        if isinstance(node, ast.GenerateBlockSymbol) and node.isUninstantiated:
            return ast.VisitAction.Skip
        if (parts := parts_left_in(node, context)) is not None:
            for part in parts:
                part.visit(visit)
            return ast.VisitAction.Skip
        syntax = node.syntax if isinstance(node, ast.BinaryExpression) else None
        operator = getattr(syntax, "operatorToken", None)
        if syntax is None or operator is None or operator.rawText not in SWAPS or not is_live(syntax):
            return ast.VisitAction.Advance
        start, end = syntax.sourceRange.start, syntax.sourceRange.end
        path = Path(sources.getFullPath(start.buffer)).resolve()
        if "trace" not in path.name:
            text = path.read_bytes()
            at = operator.location.offset
            before, after = text[start.offset : at].decode(), text[at + len(operator.rawText) : end.offset].decode()
            file = str(path.relative_to(rtl.resolve()))
            original, changed = (before + word + after for word in (operator.rawText, SWAPS[operator.rawText]))
            found.add(Mutant(file, start.offset, end.offset, sources.getLineNumber(start), original, changed))
        return ast.VisitAction.Advance

    compilation.getRoot().topInstances[0].visit(visit)
    return sorted(found)


def choose_mutants(rtl: Path, count: int, seed: int) -> list[Mutant]:
    """Picks among those that do not overlap by a hash, so that an edit elsewhere changes no pick."""

    def rank(mutant: Mutant) -> bytes:
        return hashlib.sha256(f"{seed} {mutant.file} {mutant.original.split()}".encode()).digest()

    # Of expressions that read alike in one file, the first stands for all.
    candidates = sorted({rank(mutant): mutant for mutant in reversed(find_mutants(rtl))}.values(), key=rank)
    chosen: list[Mutant] = []
    for one in candidates:
        if not any(one.file == other.file and one.start < other.end and other.start < one.end for other in chosen):
            chosen.append(one)
    return chosen[:count]


def plant(rtl: Path, mutants: list[Mutant], copy: Path) -> None:
    """Mutants are numbered from 1."""
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(rtl, copy)
    (copy / SWITCH_FILE).write_text(SWITCH.format(FROM_ENVIRONMENT))
    (copy / "common/files.f").write_text("weft_mutant_pkg.sv\n" + (rtl / "common/files.f").read_text())
    by_file = defaultdict(list)
    for number, mutant in enumerate(mutants, 1):
        by_file[mutant.file].append((mutant, number))
    for file, numbered in by_file.items():
        text = (copy / file).read_bytes()
        for mutant, number in sorted(numbered, reverse=True):
            switched = f"(weft_mutant_pkg::chosen == {number} ? ({mutant.changed}) : ({mutant.original}))"
            text = text[: mutant.start] + switched.encode() + text[mutant.end :]
        (copy / file).write_bytes(text)


def copy_with_one_on(planted: Path, number: int, copy: Path) -> None:
    """Makes the switch a constant, for a tool that does not simulate."""
    shutil.copytree(planted, copy)
    (copy / SWITCH_FILE).write_text(SWITCH.format(f"localparam int unsigned chosen = {number}"))
