"""The slang compiler's command line, from its Python package."""

import shlex
import sys

from pyslang.driver import Driver


def main() -> None:
    driver = Driver()
    driver.addStandardArgs()
    passed = (
        driver.parseCommandLine(shlex.join(sys.argv))
        and driver.processOptions()
        and driver.parseAllSources()
        and driver.runFullCompilation(quiet=True)
    )
    raise SystemExit(not passed)


if __name__ == "__main__":
    main()
