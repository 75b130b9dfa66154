"""A LiteX system with a VexRiscv, and Weft as one of its peripherals: soc.py DIRECTORY."""

# LiteX has no type annotations.
# mypy: disable-error-code="import-not-found, import-untyped, misc"

import os
import sys
from pathlib import Path

from litex.build.generic_platform import Pins, Subsignal
from litex.build.io import CRG
from litex.build.sim import SimPlatform
from litex.soc.integration import export
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import wishbone
from migen import ClockSignal, Instance, ResetSignal, Signal

CONSOLE = [
    Subsignal(f"{side}_{name}", Pins(width))
    for side in ("source", "sink")
    for name, width in (("valid", 1), ("ready", 1), ("data", 8))
]
PINS = [("sys_clk", 0, Pins(1)), ("serial", 0, *CONSOLE), ("line_tx", 0, Pins(1)), ("line_rx", 0, Pins(1))]


def add_weft(soc: SoCCore) -> None:
    bus = wishbone.Interface()
    soc.bus.add_slave("weft", bus, SoCRegion(origin=0x8000_0000, size=16, cached=False))
    soc.irq.add("weft")
    interrupt = Signal(name="weft_interrupt")
    soc.comb += soc.cpu.interrupt[soc.irq.locs["weft"]].eq(interrupt)
    level = Signal(name="weft_level")
    is_driven = Signal(name="weft_is_driven")
    soc.comb += soc.platform.request("line_tx").eq(level | ~is_driven)
    soc.specials += Instance(
        "weft_system",
        i_clk_i=ClockSignal(),
        i_rst_ni=~ResetSignal(),
        i_host_cyc_i=bus.cyc,
        i_host_stb_i=bus.stb,
        i_host_we_i=bus.we,
        i_host_adr_i=bus.adr[:2],
        i_host_dat_i=bus.dat_w,
        o_host_dat_o=bus.dat_r,
        o_host_ack_o=bus.ack,
        o_host_irq_o=interrupt,
        i_port_1b_i=1,
        o_port_1b_o=level,
        o_port_1b_oe_o=is_driven,
        i_port_1c_i=soc.platform.request("line_rx"),
    )


def write(soc: SoCCore, directory: Path) -> None:
    """LiteX's own Builder would do this too, but it asks for the packages of its BIOS and its simulator."""
    soc.finalize()
    (directory / "generated").mkdir(parents=True, exist_ok=True)
    os.chdir(directory)
    soc.platform.get_verilog(soc, name="sim").write("sim.v")
    for name, text in {
        "csr.h": export.get_csr_header(soc.csr_regions, soc.constants, soc.mem_regions["csr"].origin),
        "mem.h": export.get_mem_header(soc.mem_regions),
        "soc.h": export.get_soc_header(soc.constants),
        "regions.ld": export.get_linker_regions(soc.mem_regions),
    }.items():
        Path("generated", name).write_text(text, encoding="utf-8")


def main() -> None:
    platform = SimPlatform("SIM", PINS)
    soc = SoCCore(
        platform,
        clk_freq=50_000_000,
        cpu_type="vexriscv",
        cpu_variant="minimal",
        uart_name="sim",
        with_timer=False,
        integrated_rom_size=0x4000,
        integrated_sram_size=0x1000,
    )
    soc.crg = CRG(platform.request("sys_clk"))
    add_weft(soc)
    write(soc, Path(sys.argv[1]))


if __name__ == "__main__":
    main()
