# Builds the system into OUT and simulates it. It needs `weft`, Yosys, Verilator, Debian's
# gcc-riscv64-unknown-elf, and `pip install litex pythondata-cpu-vexriscv`.
WEFT   ?= weft
PYTHON ?= python3
OUT    ?= out
RISCV  ?= riscv64-unknown-elf-

package_path = $(shell $(PYTHON) -c 'import $(1); print($(1).__path__[0])')
LITEX    := $(call package_path,litex)/soc
VEXRISCV := $(call package_path,pythondata_cpu_vexriscv)/verilog/VexRiscv_Min.v
LIBRARY  := $(dir $(realpath $(shell command -v $(WEFT))))../share/weft/host

.PHONY: run
.DELETE_ON_ERROR:

run: $(OUT)/obj/Vbench $(OUT)/firmware.bin
	od -An -v -tx4 -w4 $(OUT)/firmware.bin >$(OUT)/sim_rom.init
	cd $(OUT) && obj/Vbench | grep -v 'Verilog $$finish\|^- ' | tee printed.txt
	diff expected.txt $(OUT)/printed.txt

$(OUT)/sim.v: soc.py
	$(PYTHON) soc.py $(OUT)

$(OUT)/weft_system.v: system.toml $(shell command -v $(WEFT)) | $(OUT)/sim.v
	$(WEFT) generate system.toml --host wishbone -o $@

$(OUT)/serial.inc: serial.c serial.h $(OUT)/weft_system.v
	$(WEFT) cc -Os serial.c -o $(OUT)/serial.elf
	$(WEFT) boot-image $(OUT)/serial.elf --system system.toml -o $@

$(OUT)/firmware.bin: firmware.c firmware.ld $(OUT)/serial.inc $(OUT)/sim.v
	$(RISCV)gcc -march=rv32i_zicsr -mabi=ilp32 -Os -std=gnu99 -Wall -ffreestanding -nostdlib \
	  -I $(OUT) -I $(LITEX)/software/include -I $(LITEX)/cores/cpu/vexriscv -I $(LIBRARY) \
	  -L $(OUT) -T firmware.ld $(LITEX)/cores/cpu/vexriscv/crt0.S firmware.c $(LIBRARY)/weft_host.c \
	  -o $(OUT)/firmware.elf
	$(RISCV)objcopy -O binary $(OUT)/firmware.elf $@

$(OUT)/obj/Vbench: bench.v $(OUT)/sim.v $(OUT)/weft_system.v
	verilator --binary -Wno-fatal -Wno-lint -Wno-style --timescale 1ns/1ps --Mdir $(OUT)/obj --top-module bench \
	  -j 2 -MAKEFLAGS "-s OPT_FAST=-O0" $^ $(VEXRISCV)
