# Long checks of the host software, which stay out of `make test`.
.PHONY: sanitize fuzz fuzz-build csmith

# The tests and the fuzzers share one build under ASan and UBSan.
SANITIZED  := $(BUILD)/sanitize
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -gline-tables-only

$(SANITIZED)/build.ninja: | $(call needs,fuzz)
	cmake -S . -B $(SANITIZED) -G Ninja -DWEFT_PYTHON=$(abspath $(VENV))/bin/python -DWEFT_FUZZ=ON \
	  -DCMAKE_CXX_COMPILER=clang++-19 '-DCMAKE_CXX_FLAGS=$(SANITIZERS)' >&2

# TESTS is a regular expression. Its default picks the C++ tests.
sanitize: $(SANITIZED)/build.ninja $(call needs,test)
	cmake --build $(SANITIZED) -j $(JOBS) --target all tests >&2
	ctest --no-tests=error --test-dir $(SANITIZED) -j $(JOBS) --output-on-failure -R '$(or $(TESTS),_tests:)'

FUZZERS      := assembler linker link_decoder
FUZZ_SECONDS ?= 60

fuzz: $(addprefix fuzz-,$(FUZZERS))

fuzz-build: $(SANITIZED)/build.ninja
	cmake --build $(SANITIZED) -j $(JOBS) --target fuzzers >&2

# The corpus grows from run to run. An input that fails is left in $(SANITIZED).
fuzz-%: fuzz-build
	$(SANITIZED)/bin/fuzz_$* $(SANITIZED)/corpus/$* -max_total_time=$(FUZZ_SECONDS) -timeout=30 \
	  -artifact_prefix=$(SANITIZED)/$*- -verbosity=0 -print_funcs=0 -print_final_stats=1

PROGRAMS      ?= 500
CSMITH_ENGINE ?= check

csmith: all $(call needs,csmith)
	$(VENV)/bin/python tests/tools/csmith/campaign.py --weft $(WEFT) --programs $(PROGRAMS) \
	  --first-seed $(FIRST_SEED) \
	  --engine $(CSMITH_ENGINE) --jobs $(JOBS) --keep $(BUILD)/csmith
