# Runs square_test.py under Icarus. It needs `weft`, Yosys, iverilog and `pip install cocotb`.
WEFT ?= weft

SIM                 := icarus
VERILOG_SOURCES     := weft_system.v
COCOTB_TOPLEVEL     := weft_system
COCOTB_TEST_MODULES := square_test

include $(shell cocotb-config --makefiles)/Makefile.sim

square.elf: square.c
	$(WEFT) cc -Os $< -o $@

weft_system.v: system.toml square.elf
	$(WEFT) generate system.toml --program square.elf -o $@
