# The one entry point. Every target installs what it needs; each file in mk/ adds a family of them.

BUILD ?= build
VENV  ?= .venv
JOBS  ?= $(shell nproc)
WEFT  := $(BUILD)/bin/weft

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.PHONY: all build-tests test clean

# A target that needs the packages of requirements/GROUP.{apt,txt} depends on $(call needs,GROUP).
needs = $(BUILD)/setup/$(1)

.PRECIOUS: $(call needs,%)
$(call needs,%): $$(wildcard requirements/$$*.*) | $$(if $$(filter-out build,$$*),$(call needs,build))
	@scripts/setup.sh $* $(VENV)
	@mkdir -p $(@D) && touch $@

$(BUILD)/build.ninja: | $(call needs,build)
	cmake -S . -B $(BUILD) -G Ninja -DWEFT_PYTHON=$(abspath $(VENV))/bin/python $(CMAKE_FLAGS) >&2

all: $(call needs,build) $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS) >&2

build-tests: $(call needs,test) $(BUILD)/build.ninja
	cmake --build $(BUILD) -j $(JOBS) --target all tests

# The nodes that tests and campaigns run check the RTL's assertions, which would slow a user's runs.
with_assertions = WEFT_VERILATOR_FLAGS='--assert $(WEFT_VERILATOR_FLAGS)'

test: build-tests
	$(with_assertions) ctest --no-tests=error --test-dir $(BUILD) -j $(JOBS) --output-on-failure

clean:
	rm -rf $(BUILD)

include $(wildcard mk/*.mk)
