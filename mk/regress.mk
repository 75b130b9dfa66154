.PHONY: regress stress-fabric coverage mutate random-programs random-flags node-tests

SEEDS      ?= 100
FIRST_SEED ?= 1
CYCLES     ?= 100000
SHARD      ?= 1/1
SYSTEMS    ?= $(sort $(wildcard tb/regress/systems/*.toml))
MUTANTS    ?= 150
BENCHES    ?= $(BUILD)/mutate/benches

campaign = $(VENV)/bin/python scripts/regress.py --build $(BUILD) --systems $(SYSTEMS) \
           --seeds $(SEEDS) --first $(FIRST_SEED) --cycles $(CYCLES) --jobs $(JOBS)

random-programs: all $(call needs,regress)
	cmake --build $(BUILD) -j $(JOBS) --target weft-random >&2

regress: random-programs
	$(with_assertions) $(campaign) --output $(BUILD)/regress --shard $(SHARD) $(if $(HOSTS),--hosts $(HOSTS))

stress-fabric: SEEDS = 10
stress-fabric: CYCLES = 200000
stress-fabric: all
	$(with_assertions) $(VENV)/bin/python scripts/stress_fabric.py --weft $(WEFT) --output $(BUILD)/stress \
	  --seeds $(SEEDS) --first $(FIRST_SEED) --cycles $(CYCLES) --jobs $(JOBS)

# Flags must change no result, so every test program passes with any.
random-flags: all
	$(VENV)/bin/python tests/sw/run_program.py --weft $(WEFT) --flags random \
	  $(sort $(shell find tests/sw -name '*.c' -o -name '*.cc' -o -name '*.S'))

# Coverage and mutation leave out the tests that need a node of their own, need none, or are long.
other_node_tests     = wishbone|all_to_all|both_ends_reset|on the model|every opcode|barrier|behind_a_link|share_libc|mesh
node_tests           = ^(programs|instruction_tests|resource_tests):
default_node_systems = $(patsubst %,--system tb/regress/systems/%.toml,full pair)

node-tests: random-programs $(call needs,test)
	cmake --build $(BUILD) -j $(JOBS) --target instruction_tests resource_tests >&2

# Every node that `weft` runs then leaves its counts in WEFT_COVERAGE.
# Verilator's reordering would move counts ahead of the values that they depend on.
covering = WEFT_VERILATOR_FLAGS='--coverage-$(1) -fno-reorder -fno-split' \
           WEFT_RTL=$(abspath $(BUILD))/coverage/rtl WEFT_COVERAGE=$(abspath $(BUILD))/coverage/runs

coverage: TOGGLE_SEEDS = 1
coverage: SEEDS = 80
coverage: CYCLES = 30000
coverage: SYSTEMS = $(patsubst %,tb/regress/systems/%.toml,full pair float)
coverage: node-tests $(call needs,coverage)
	rm -rf $(BUILD)/coverage && mkdir -p $(BUILD)/coverage/runs
	$(VENV)/bin/python scripts/coverage.py $(BUILD)/coverage prepare
	$(call covering,line) ctest --no-tests=error --test-dir $(BUILD) -R '$(node_tests)' -E '$(other_node_tests)' \
	  -j $(JOBS) --output-on-failure
	$(call covering,line) $(campaign) --output $(BUILD)/coverage --bins
	$(call covering,line) $(BUILD)/bin/weft-random --first-failure --cycles $(CYCLES) \
	  --system tb/regress/systems/small.toml $(shell seq 12)
	$(call covering,toggle) WEFT_NODE_OPT=-O0 $(BUILD)/bin/weft-random --first-failure --cycles 20000 \
	  $(default_node_systems) $(shell seq $(TOGGLE_SEEDS))
	$(VENV)/bin/python scripts/coverage.py $(BUILD)/coverage report --exclusions tb/regress/exclusions.toml

mutation = $(VENV)/bin/python scripts/mutate.py --output $(BUILD)/mutate --count $(MUTANTS) --seed $(FIRST_SEED)

mutate: node-tests
	$(mutation) plant
	WEFT_RTL=$(BUILD)/mutate/rtl $(WEFT) node
	cmake -S . -B $(BENCHES) -G Ninja -DWEFT_PYTHON=$(abspath $(VENV))/bin/python \
	  -DWEFT_BENCH_RTL=$(abspath $(BUILD))/mutate/rtl >&2
	cmake --build $(BENCHES) -j $(JOBS) --target core_tests fabric_rtl_tests >&2
	$(mutation) hunt --jobs $(JOBS) --explained tb/regress/survivors.toml --only $(ONLY) \
	  --ctest $(BUILD) '$(node_tests)' --exclude '$(other_node_tests)' \
	  --ctest $(BENCHES) '^(core_tests|fabric_rtl_tests):' --programs 40 \
	  --random '$(BUILD)/bin/weft-random --first-failure --cycles 30000 $(default_node_systems)'
