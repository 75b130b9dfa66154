"""Checks the tables of the patents' claims against the tree: claims.py PAGE ROOT."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

CLAIM_COUNTS = {"JP5382736B2": 44, "JP5573038B2": 6}
ROW = re.compile(r'^\| ([\d, ]+) \|.*\| `(.+?)` \| `(.+?)`(?: "(.+?)")?', re.MULTILINE)


def faults(page: str, root: Path) -> Iterator[str]:
    for patent, count in CLAIM_COUNTS.items():
        section = page.partition(f"\n## {patent}")[2].partition("\n## ")[0]
        missing = set(range(1, count + 1))
        for claims, module, test, case in ROW.findall(section):
            missing -= {int(claim) for claim in claims.split(",")}
            source = root / test
            if not (root / module).is_file():
                yield f"there is no {module}"
            if not source.is_file() or case not in source.read_text(encoding="utf-8"):
                yield f"there is no test {test} {case}"
        if missing:
            yield f"{patent} lacks claims {sorted(missing)}"


if __name__ == "__main__":
    page = Path(sys.argv[1]).read_text(encoding="utf-8")
    sys.exit("\n".join(faults(page, Path(sys.argv[2]))) or None)
