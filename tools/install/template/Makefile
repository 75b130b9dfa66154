# `make` builds app.elf and proves its deadlines, and `make run` simulates it.
# Try `make run SYSTEM=pair-5w`.
WEFT   ?= @WEFT@
SYSTEM ?= single
CFLAGS  = -O2 -g -Wall

# Every source and archive in this directory goes into the program.
SOURCES  = $(sort $(wildcard *.c *.cc *.cpp *.cxx *.C *.s *.S))
ARCHIVES = $(sort $(wildcard *.a))
OBJECTS  = $(SOURCES:%=.objects/%.o)

.PHONY: deadlines run clean FORCE
.SUFFIXES:

# Those that the sources state with <weft/timing.h>. Only one that is not proved is shown.
deadlines: app.elf
	$(WEFT) timing $< --system $(SYSTEM) > /dev/null

app.elf: $(OBJECTS) $(ARCHIVES) .objects/inputs
	$(WEFT) cc $(CFLAGS) $(OBJECTS) $(ARCHIVES) -o $@

# The compiler lists each source's headers in a .d file.
$(OBJECTS): .objects/%.o: % Makefile .objects/inputs
	$(WEFT) cc $(CFLAGS) -MMD -MP -c $< -o $@
-include $(OBJECTS:.o=.d)

# Nothing lists what the assembler reads by .include or .incbin, so such a source is always built.
$(patsubst %,.objects/%.o,$(shell grep -liE '\.(include|incbin)' $(SOURCES) /dev/null)): FORCE

# Changes with the flags, and when a file is added, removed or renamed.
.objects/inputs: FORCE
	@mkdir -p $(@D)
	@echo $(CFLAGS) $(SOURCES) $(ARCHIVES) | cmp -s - $@ || echo $(CFLAGS) $(SOURCES) $(ARCHIVES) > $@

run: deadlines
	$(WEFT) run app.elf --system $(SYSTEM)

clean:
	rm -rf app.elf .objects
