"""Drives the generated weft_system, which runs square.c."""

import cocotb
from cocotb.clock import Clock
from cocotb.handle import HierarchyObject
from cocotb.triggers import ClockCycles, RisingEdge

OTHER_INPUTS = "boot_i host_valid_i host_token_i host_stall_i port_1b_i port_1c_i port_1d_i port_16a_i"


@cocotb.test(timeout_time=200, timeout_unit="us")
async def squares(dut: HierarchyObject) -> None:
    for name in ["rst_ni", "port_1a_i", "port_8a_i", *OTHER_INPUTS.split()]:
        dut[name].value = 0
    Clock(dut.clk_i, 10, unit="ns").start()
    await ClockCycles(dut.clk_i, 4)
    dut.rst_ni.value = 1
    await RisingEdge(dut.port_1b_oe_o)  # The program has started.

    for turn, number in enumerate([3, 200, 255, 0]):
        dut.port_8a_i.value = number
        dut.port_1a_i.value = (turn + 1) % 2
        await dut.port_1b_o.value_change
        assert dut.port_16a_oe_o.value == 0xFFFF
        assert dut.port_16a_o.value == number * number
