.PHONY: lint lint-rtl lint-format lint-tidy lint-python

VERILATOR ?= verilator

sources_like = $(shell find rtl cli sim tools sw tb tests synth scripts -type f $(foreach p,$(1),-name '$(p)' -print -o) -false)

# Every module is under one of these. A word is a top module, then any parameters after colons.
LINT_TOPS += weft_node weft_node:Threads=4:Burst=1\'b0:Divider=1\'b0:Crc=1\'b0:Fpu=1\'b1:Wishbone=1\'b1

verilator_top = --top-module $(subst :, -G,$(1))
slang_top     = --top $(subst :, -G ,$(1))

lint: lint-rtl lint-format lint-python lint-tidy

define lint_top
$(VERILATOR) --lint-only -Wall $(call sources_like,waivers.vlt) -F rtl/weft.f $(call verilator_top,$(1))
$(VENV)/bin/python scripts/slang.py -Werror -F rtl/weft.f $(call slang_top,$(1))

endef

lint-rtl: $(call needs,lint)
	$(foreach top,$(LINT_TOPS),$(call lint_top,$(top)))

lint-format: $(call needs,lint)
	@clang-format-19 --dry-run --Werror $(call sources_like,*.cpp *.hpp *.cc *.c *.h)

lint-python: $(call needs,lint)
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy --strict $(filter-out %_test.py,$(call sources_like,*.py))

# Some of the headers are generated, so the tests are built first.
lint-tidy: $(call needs,lint) build-tests
	$(VENV)/bin/python scripts/tidy.py $(BUILD) --jobs $(JOBS)
