.PHONY: bench-latency

bench: bench-latency

bench-latency: all
	$(VENV)/bin/python tests/bench/latency/word.py $(WEFT)
