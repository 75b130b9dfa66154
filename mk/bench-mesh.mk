.PHONY: bench bench-mesh

bench: bench-mesh

bench-mesh: all $(call needs,bench)
	$(VENV)/bin/python tests/bench/mesh/latency.py $(WEFT) $(BUILD)/mesh-latency.svg --jobs $(JOBS)
