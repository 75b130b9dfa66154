# Figures, never tests. Other files here add their own benchmarks to `bench`.
.PHONY: bench bench-scheduling

BENCH_FLAGS ?=

bench: bench-scheduling

# MIPS are shown once `make synth` has measured the clock.
bench-scheduling: all $(call needs,bench)
	$(VENV)/bin/python tests/bench/scheduling.py $(WEFT) --chart $(BUILD)/instructions-per-cycle.svg \
	  $(addprefix --report ,$(wildcard $(SYNTH)/report.json)) $(BENCH_FLAGS)
