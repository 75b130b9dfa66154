# `make` builds app.elf, and `make run` simulates it. Try `make run SYSTEM=pair-5w`.
WEFT   ?= @WEFT@
SYSTEM ?= single
CFLAGS  = -O2 -g -Wall

# Every source and archive in this directory goes into the program.
INPUTS  = $(sort $(wildcard *.c *.cc *.cpp *.cxx *.C *.s *.S *.a))
HEADERS = $(wildcard *.h *.hh *.hpp *.hxx *.inc *.def)

.PHONY: run clean FORCE
.SUFFIXES:

app.elf: $(INPUTS) $(HEADERS) Makefile .inputs
	$(WEFT) cc $(CFLAGS) $(INPUTS) -o $@

# Changes when a file is added, removed or renamed.
.inputs: FORCE
	@echo $(INPUTS) $(HEADERS) | cmp -s - $@ || echo $(INPUTS) $(HEADERS) > $@

run: app.elf
	$(WEFT) run $< --system $(SYSTEM)

clean:
	rm -f app.elf .inputs
