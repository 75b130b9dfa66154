# The speed of the simulator itself.
.PHONY: bench-engines bench-scale

bench: bench-engines bench-scale

bench-engines bench-scale: all
	$(VENV)/bin/python tests/bench/simulator/simulator.py $(WEFT) $(@:bench-%=%)
