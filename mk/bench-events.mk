.PHONY: bench-events

bench: bench-events

bench-events: all
	ninja -C $(BUILD) resource_tests
	$(BUILD)/tests/resource_tests '[latency]'
