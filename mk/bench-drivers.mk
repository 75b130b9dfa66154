.PHONY: bench-drivers

bench: bench-drivers

bench-drivers: all
	ninja -C $(BUILD) device_tests
	$(BUILD)/tests/device_tests '[rates]'
