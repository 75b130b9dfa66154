"""Draws the manual's timing diagrams from runs of the RTL.

Each picture holds its WaveDrom source as its description, and --check compares that with a fresh run.
Every window is placed by an event in the run, so the length of start-up does not matter.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import wavedrom
from waveform import Waveform, record

Row = dict[str, Any]
Source = dict[str, Any]

LINK = "node0.link0"
CORE = "node0.core0"
SYMBOL_CYCLES = 2  # at the default gaps
SYMBOLS = {2: 10, 5: 4}  # in a token, by the number of wires
WORTH_SHOWING = ("setpt", "out", "event")
WHITE, YELLOW, ORANGE, BLUE = "2345"  # WaveDrom's boxes


def levels(name: str, values: Sequence[str]) -> Row:
    wave = ("." if value == before else "lh"[int(value)] for before, value in zip(["", *values], values, strict=False))
    return {"name": name, "wave": "".join(wave)}


def boxes(name: str, labels: Sequence[str], colour: str, *, join: bool = True) -> Row:
    """A box for each label, and a flat line where it is empty. With `join`, equal neighbours share a box."""
    wave, data = "", []
    for before, label in zip([None, *labels], labels, strict=False):
        if label == before and (join or not label):
            wave += "."
        elif label:
            wave += colour
            data.append(label)
        else:
            wave += "z"
    return {"name": name, "wave": wave, "data": data}


def diagram(rows: list[Row], column: str) -> Source:
    return {"signal": rows, "foot": {"text": f"Each column is {column}."}}


def token(weft: Path, wires: int, tokens: int) -> Source:
    """The last `tokens` tokens of a header, with a column for each symbol."""
    run = record(weft, "token.c", f"pair-{wires}w", "links")
    length = SYMBOLS[wires] * SYMBOL_CYCLES
    end = run.first(f"{LINK}.sent", "D1B") + 1 + length  # the wires are a cycle behind the name
    cycles = range(end - tokens * length, end, SYMBOL_CYCLES)
    with_start = range(cycles.start - SYMBOL_CYCLES, end, SYMBOL_CYCLES)
    bits = []
    for cycle in cycles:
        (moved,) = (n for n in range(wires) if run.at(f"{LINK}.tx{n}", cycle) != run.at(f"{LINK}.tx{n}", cycle - 1))
        bits.append(f"{moved:b}" if wires == 2 else f"{moved:02b}")
    rows = [
        boxes("token", ["", *run.during(f"{LINK}.sent", cycles)], YELLOW),
        boxes("bits", ["", *bits], WHITE, join=False),
        *(levels(f"wire {n}", run.during(f"{LINK}.tx{n}", with_start)) for n in range(wires)),
    ]
    return diagram(rows, "one symbol")


def credit(weft: Path) -> Source:
    run = record(weft, "credit.c", "pair-5w", "links")
    length = SYMBOLS[5] * SYMBOL_CYCLES
    grant = run.first(f"{LINK}.received", "CREDIT8", run.first(f"{LINK}.sent", "D55"))
    for _ in range(3):  # until the reader has settled to its pace
        grant = run.first(f"{LINK}.received", "CREDIT8", grant)
    # The nodes' clocks drift by a cycle or so, which must not move a token to another column.
    starts = range(grant - length - 2, grant + 25 * length, length)

    def tokens(signal: str) -> list[str]:
        changes = run.changes[f"{LINK}.{signal}"]
        return [next((name for cycle, name in changes if start <= cycle < start + length), "") for start in starts]

    received = [name.replace("CREDIT", "+") for name in tokens("received")]
    rows = [boxes("credit received", received, ORANGE), boxes("tokens sent", tokens("sent"), YELLOW, join=False)]
    return diagram(rows, "the time of one token")


def retiring(run: Waveform, cycles: range) -> Row:
    """The outputs and events of thread 0, each in the column in which it retires."""
    retired = {cycle: text.partition(" ")[0] for cycle, text in run.changes[f"{CORE}.thread0.instruction"]}
    retired |= {cycle: state for cycle, state in run.changes[f"{CORE}.thread0.state"] if state == "event"}
    shown = {(cycle - cycles.start) // cycles.step: name for cycle, name in retired.items() if name in WORTH_SHOWING}
    return boxes("thread retires", [shown.get(column, "") for column in range(len(cycles))], YELLOW)


def pins(run: Waveform, port: str, cycles: range) -> list[str]:
    return run.during(f"{CORE}.pins.port_{port}", cycles)


def timed_port(weft: Path) -> Source:
    run = record(weft, "timed_port.c", "single", "threads,pins")
    start = run.first(f"{CORE}.pins.port_1b", "1") - 4
    cycles = range(start, start + 76, 4)
    falls = [cycle for cycle, level in run.changes[f"{CORE}.pins.port_1b"] if level == "0" and cycle > start]
    rows = [
        retiring(run, cycles),
        levels("port's clock", pins(run, "1b", cycles)),
        boxes("falling edges", [str(sum(fall <= cycle for fall in falls)) for cycle in cycles], WHITE),
        levels("pin", pins(run, "1a", cycles)),
    ]
    return diagram(rows, "four core cycles")


def buffered_port(weft: Path) -> Source:
    run = record(weft, "buffered_port.c", "single", "threads,pins")
    start = run.first(f"{CORE}.pins.port_4a", "1") - 8
    cycles = range(start, start + 52, 2)
    rows = [
        retiring(run, cycles),
        levels("port's clock", pins(run, "1b", cycles)),
        boxes("four pins", pins(run, "4a", cycles), BLUE),
    ]
    return diagram(rows, "two core cycles")


def event(weft: Path) -> Source:
    run = record(weft, "event.c", "event.toml", "pipeline,threads,pins")
    cycles = range(run.first(f"{CORE}.pins.port_1b", "1") - 1, run.first(f"{CORE}.pins.port_1c", "1") + 2)
    states = run.during(f"{CORE}.thread0.state", cycles)
    rows = [
        levels("input pin", pins(run, "1b", cycles)),
        boxes("thread", ["paused" if state.startswith("waits") else "running" for state in states], WHITE),
        retiring(run, cycles),
        levels("output pin", pins(run, "1c", cycles)),
    ]
    return diagram(rows, "one core cycle") | {"head": {"tock": -1}}


def slots(weft: Path, classes: list[str], *cc_options: str) -> Source:
    """Who issues in each cycle. `classes` describes the threads, in the order of their numbers."""
    run = record(weft, "slots.c", "single", "pipeline,threads", *cc_options)
    adding = max(run.first(f"{CORE}.thread{n}.instruction", "add r11, r11, 1") for n in range(len(classes)))
    start = run.first(f"{CORE}.pipeline.D", "t1", adding + 50) - 1  # by then nothing else is under way
    issuers = run.during(f"{CORE}.pipeline.D", range(start, start + 18))
    rows = [
        boxes(name, [f"t{n}" if issuer == f"t{n}" else "" for issuer in issuers], colour, join=False)
        for n, (name, colour) in enumerate(zip(classes, (YELLOW, BLUE, ORANGE), strict=False))
    ]
    return diagram(rows, "one issue slot") | {"head": {"tock": 0}}


def sources(weft: Path) -> dict[str, Source]:
    return {
        "token-2w": token(weft, wires=2, tokens=1),
        "token-5w": token(weft, wires=5, tokens=3),
        "credit": credit(weft),
        "timed-port": timed_port(weft),
        "buffered-port": buffered_port(weft),
        "event": event(weft),
        "slots-timed": slots(weft, ["burst", "timed"]),
        "slots-paced": slots(weft, ["burst", "timed", "pace 4"], "-DPACE=4"),
    }


def draw(source: str, picture: Path) -> None:
    drawing = wavedrom.render(source)
    drawing.set_desc(desc=source)
    drawing["style"] = "background: white"  # for readers with a dark theme
    picture.write_text(drawing.tostring() + "\n", encoding="utf-8")


def source_of(picture: Path) -> str | None:
    return ElementTree.parse(picture).findtext("{*}desc") if picture.exists() else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("images", type=Path, help="the folder of the pictures")
    parser.add_argument("--check", action="store_true", help="draw nothing, and fail if a picture is stale")
    arguments = parser.parse_args()
    stale = []
    for name, content in sources(arguments.weft.resolve()).items():
        picture, source = arguments.images / f"{name}.svg", json.dumps(content)
        if not arguments.check:
            draw(source, picture)
        elif source != source_of(picture):
            stale.append(f"{picture} is stale, so run `make diagrams`. The RTL now gives {source}")
    sys.exit("\n".join(stale) or None)


if __name__ == "__main__":
    main()
