# Long checks of the host software, which stay out of `make test`.
.PHONY: sanitize fuzz fuzz-build csmith

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -g1

# The tests, with everything built under ASan and UBSan. TESTS picks some by a regular expression.
sanitize: $(call needs,test)
	$(MAKE) build-tests BUILD=$(BUILD)/sanitize CMAKE_FLAGS="'-DCMAKE_CXX_FLAGS=$(SANITIZERS)'"
	ctest --test-dir $(BUILD)/sanitize -j $(JOBS) --output-on-failure -R '$(or $(TESTS),.)'

FUZZ         := $(BUILD)/fuzz
FUZZERS      := assembler linker link_decoder
FUZZ_SECONDS ?= 60

fuzz: $(addprefix fuzz-,$(FUZZERS))

fuzz-build: $(call needs,fuzz)
	cmake -S . -B $(FUZZ) -G Ninja -DWEFT_PYTHON=$(abspath $(VENV))/bin/python -DWEFT_FUZZ=ON \
	  -DCMAKE_CXX_COMPILER=clang++-14 \
	  '-DCMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link $(SANITIZERS)' >&2
	cmake --build $(FUZZ) -j $(JOBS) --target fuzzers >&2

# The corpus grows from run to run. An input that fails is left in $(FUZZ).
fuzz-%: fuzz-build
	$(FUZZ)/bin/fuzz_$* $(FUZZ)/corpus/$* -max_total_time=$(FUZZ_SECONDS) -timeout=30 \
	  -artifact_prefix=$(FUZZ)/$*- -verbosity=0 -print_final_stats=1

PROGRAMS      ?= 500
CSMITH_ENGINE ?= check

csmith: all $(call needs,csmith)
	$(VENV)/bin/python tests/csmith/campaign.py --weft $(WEFT) --programs $(PROGRAMS) \
	  --engine $(CSMITH_ENGINE) --jobs $(JOBS) --keep $(BUILD)/csmith
