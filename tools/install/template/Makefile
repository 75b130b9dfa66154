# `make` builds app.elf, and `make run` simulates it. Try `make run SYSTEM=pair-5w`.
WEFT   ?= @WEFT@
SYSTEM ?= single
CFLAGS  = -O2 -g -Wall

.PHONY: run clean

app.elf: $(wildcard *.c *.cpp *.S *.h)
	$(WEFT) cc $(CFLAGS) $(filter-out %.h,$^) -o $@

run: app.elf
	$(WEFT) run $< --system $(SYSTEM)

clean:
	rm -f app.elf
