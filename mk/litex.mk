# A VexRiscv in a LiteX system boots Weft and streams through it; see docs/host-cpu.md.
.PHONY: litex

litex: weft $(call needs,synth) $(call needs,litex)
	$(MAKE) -s -C tb/litex_example WEFT=$(abspath $(WEFT)) PYTHON=$(abspath $(VENV))/bin/python \
	  OUT=$(abspath $(BUILD))/litex
