"""Proves every assertion of one proof for all time, and reaches each of its covers.

Yosys turns the proof into and-inverter graphs, and ABC solves them. A tool can drop an assertion
without a word, so every label in the proof's file must be found in the graph.

Induction is tried first, over 4 cycles or as many as a comment `Induction depth: N` gives. If the
assertions are not inductive by themselves, a short bounded search looks for a real failure, which
PDR would be slow to report. Then PDR looks for the invariants that they lack.

A comment `Simplify first: COMMANDS` has Yosys run those before it turns memories into registers.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from pathlib import Path

SUPPORT = Path("tb/formal/support")
SECONDS = 600
COVER_CYCLES = 300
SEARCH_CYCLES = 24
SEARCH_SECONDS = 3
LABEL = re.compile(r"\b(\w+)\s*:\s*(assert|cover)\b")
DEPTH = re.compile(r"Induction depth: (\d+)")
DEFAULT_DEPTH = 4
SIMPLIFY = re.compile(r"Simplify first: (.+)")
VERDICT = re.compile(r"Proved = (\d+)\.")
BROKEN = re.compile(r"Output\s+(\d+) (?:of miter \S+ )?was (?:trivially )?asserted in frame\s+(\d+)")


class ProofError(Exception):
    pass


def run(command: list[str], log: Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    output = result.stdout + result.stderr
    log.write_text(output, encoding="utf-8")
    if result.returncode != 0:
        errors = [line for line in output.splitlines() if "error" in line.lower()]
        raise ProofError("\n".join([f"{command[0]} failed; see {log}", *errors]))
    return output


def write_graphs(yosys: str, proof: Path, output: Path) -> None:
    """Registers without an initial value start with any, and an X is any value in every cycle."""
    support = " ".join(str(path) for path in sorted(SUPPORT.glob("*.sv")))

    def write(kind: str) -> str:
        files = f"-ywmap {output}/{kind}.json {output}/{kind}.aig"
        return f"opt_clean; aigmap; write_aiger -zinit {files}"

    script = [
        f"read_slang --threads 1 -F rtl/weft.f {support} {proof} --top {proof.stem}",
        "async2sync; chformal -lower",
        *SIMPLIFY.findall(proof.read_text(encoding="utf-8")),
        "memory_map; opt -keepdc -fast; techmap; dffunmap",
        "setundef -undriven -anyseq; design -save whole",
        "chformal -cover -remove",
        write("assert"),
        "design -load whole; chformal -assert -remove",
        f"techmap -map {SUPPORT}/cover_to_assert.v; techmap",
        write("cover"),
    ]
    run([yosys, "-p", "; ".join(script)], output / "yosys.log")


def labels_written(proof: Path) -> set[tuple[str, str]]:
    """Each label and its kind, in a file and in the support modules that it uses."""
    text = proof.read_text(encoding="utf-8")
    labels = set(LABEL.findall(text))
    for module in SUPPORT.glob("*.sv"):
        if module != proof and re.search(rf"\b{module.stem}\b", text):
            labels |= labels_written(module)
    return labels


def names_in_graph(proof: Path, output: Path, kind: str) -> list[str]:
    graph = json.loads((output / f"{kind}.json").read_text(encoding="utf-8"))
    names = [".".join(path).lstrip("\\") for path in graph["asserts"]]
    written = {label for label, its_kind in labels_written(proof) if its_kind == kind}
    if missing := written - {name.rpartition(".")[2] for name in names}:
        raise ProofError(f"did not reach the solver: {', '.join(sorted(missing))}")
    if not written:
        raise ProofError(f"has no labelled {kind}")
    return names


def solve(abc: str, output: Path, kind: str, engine: str) -> str:
    script = f"read {output}/{kind}.aig; fold; strash; scleanup; dc2; {engine}"
    return run([abc, "-c", script], output / f"{kind}.log")


def prove_assertions(proof: Path, output: Path, abc: str, names: list[str]) -> str:
    """Returns the method that succeeded."""

    def check(engine: str) -> str:
        log = solve(abc, output, "assert", engine)
        if broken := [f"{names[int(n)]} fails in cycle {at}" for n, at in BROKEN.findall(log)]:
            raise ProofError("; ".join(broken))
        return log

    given = DEPTH.search(proof.read_text(encoding="utf-8"))
    depth = int(given[1]) if given else DEFAULT_DEPTH
    base_holds = f"No output asserted in {depth} frames" in check(f"bmc3 -F {depth} -T {SECONDS}")
    if base_holds and "Networks are equivalent" in check(f"orpos; ind -F {depth}"):
        return "induction"
    check(f"bmc3 -F {SEARCH_CYCLES} -T {SEARCH_SECONDS}")
    verdict = VERDICT.search(check(f"scorr; pdr -a -T {SECONDS}"))
    if not verdict or int(verdict[1]) != len(names):
        raise ProofError(f"was not decided; see {output}/assert.log")
    return "PDR"


def prove(proof: Path, output: Path, yosys: str, abc: str) -> str:
    write_graphs(yosys, proof, output)
    assertions = names_in_graph(proof, output, "assert")
    covers = names_in_graph(proof, output, "cover")
    method = prove_assertions(proof, output, abc, assertions)

    # Without -x, which keeps the traces, ABC can crash after reaching a cover.
    log = solve(abc, output, "cover", f"bmc3 -a -x -F {COVER_CYCLES} -T {SECONDS}")
    reached = {int(n): int(cycle) for n, cycle in BROKEN.findall(log)}
    if unreached := [name for n, name in enumerate(covers) if n not in reached]:
        raise ProofError(f"not reached in {COVER_CYCLES} cycles: {', '.join(unreached)}")
    return (
        f"{len(assertions)} assertions proved by {method}, "
        f"{len(covers)} covers reached by cycle {max(reached.values())}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("proof", type=Path, help="a file that holds a top module of its own name")
    parser.add_argument("output", type=Path, help="a directory for the graphs and logs")
    parser.add_argument("--yosys", required=True)
    parser.add_argument("--abc", required=True)
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    start = time.monotonic()
    try:
        summary = prove(arguments.proof, arguments.output, arguments.yosys, arguments.abc)
    except ProofError as error:
        sys.exit(f"{arguments.proof}: {error}")
    print(f"{arguments.proof}: {summary} ({time.monotonic() - start:.0f} s)")


if __name__ == "__main__":
    main()
