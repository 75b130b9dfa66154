# The floating-point unit: its long check and its figures.
.PHONY: soak-fpu

soak-fpu: $(BUILD)/build.ninja $(call needs,test)
	cmake --build $(BUILD) -j $(JOBS) --target fpu_tests >&2
	$(BUILD)/tests/fpu_tests '[soak]'
