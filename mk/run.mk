# `make run` checks the CRC-32 of INPUT on two nodes over each kind of link; `make waves` shows how.
.PHONY: run waves

INPUT ?= sw/examples/crc32/crc32.c
RUN   := $(BUILD)/run

# INPUT reaches the shell as a variable, so any file name will do.
export INPUT

# The waveform stops after the first few blocks, which keeps it small.
wave_options := --wave $(RUN)/crc32.fst --wave-to 20000

define run_on
	$(WEFT) run $(RUN)/crc32.elf --system $(1) $(2) < "$$INPUT" > $(RUN)/$(1).txt
	@echo "$(1): $$(cat $(RUN)/$(1).txt)"
	@cmp $(RUN)/$(1).txt $(RUN)/zlib.txt
endef

run: all
	@mkdir -p $(RUN)
	@$(VENV)/bin/python -c 'import sys, zlib; print(f"{zlib.crc32(sys.stdin.buffer.read()):08x}")' \
	  < "$$INPUT" > $(RUN)/zlib.txt
	$(WEFT) cc sw/examples/crc32/crc32.c -o $(RUN)/crc32.elf
	$(call run_on,pair-5w,$(wave_options))
	$(call run_on,pair-2w)
	@echo "zlib:    $$(cat $(RUN)/zlib.txt)"
	@echo "Both CRC-32s of $$INPUT equal zlib's. 'make waves' opens the first run." >&2

$(RUN)/crc32.gtkw:
	$(MAKE) run

waves: $(call needs,waves) $(RUN)/crc32.gtkw
	gtkwave $(RUN)/crc32.fst $(RUN)/crc32.gtkw
