# The floating-point unit: its long check and its figures.
.PHONY: soak-fpu bench-float

soak-fpu: $(BUILD)/build.ninja $(call needs,test)
	cmake --build $(BUILD) -j $(JOBS) --target fpu_tests >&2
	$(BUILD)/tests/fpu_tests '[soak]'

bench: bench-float

bench-float: all
	$(VENV)/bin/python tests/bench/floating_point.py $(WEFT)
	$(VENV)/bin/python tests/bench/patent_example.py $(WEFT)
