.PHONY: regress stress-fabric coverage mutate random-programs random-flags node-tests

SEEDS      ?= 100
FIRST_SEED ?= 1
CYCLES     ?= 100000
SHARD      ?= 1/1
SYSTEMS    ?= $(sort $(wildcard tb/regress/systems/*.toml))
MUTANTS    ?= 200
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

# Coverage and mutation run the tests that are aimed at the hardware, and that need the default node
# or the one with floating point.
hardware_programs = channels/|fabric/|resources/|run/boot|runtime/(remote|link_change|node_reset)|host/.*keep_order
node_tests        = ^(instruction_tests:.*lock step|resource_tests:|programs: ($(hardware_programs)))
other_node_tests  = wishbone|all_to_all|both_ends_reset|no_server|not elaborate

node-tests: random-programs $(call needs,test)
	cmake --build $(BUILD) -j $(JOBS) --target instruction_tests resource_tests >&2

# Every node that `weft` runs then leaves its counts in WEFT_COVERAGE.
# Verilator's reordering would move counts ahead of the values that they depend on.
covering = WEFT_VERILATOR_FLAGS='--coverage-line -fno-reorder -fno-split rtl/toggles.vlt' WEFT_NODE_OPT=-O1 \
           WEFT_RTL=$(abspath $(BUILD))/coverage/rtl WEFT_COVERAGE=$(abspath $(BUILD))/coverage/runs

coverage: SEEDS = 112
coverage: CYCLES = 30000
coverage: SYSTEMS = $(patsubst %,tb/regress/systems/%.toml,full full full pair float small minimal)
coverage: node-tests $(call needs,coverage)
	rm -rf $(BUILD)/coverage && mkdir -p $(BUILD)/coverage/runs
	$(VENV)/bin/python scripts/coverage.py $(BUILD)/coverage prepare
	$(covering) ctest --no-tests=error --test-dir $(BUILD) -R '$(node_tests)' -E '$(other_node_tests)' \
	  -j $(JOBS) --output-on-failure
	$(covering) $(campaign) --output $(BUILD)/coverage --bins
	$(VENV)/bin/python scripts/coverage.py $(BUILD)/coverage report --exclusions tb/regress/exclusions.toml

mutation = $(with_assertions) $(VENV)/bin/python scripts/mutate.py --output $(BUILD)/mutate --count $(MUTANTS) --seed $(FIRST_SEED)
random_on = $(BUILD)/bin/weft-random --first-failure $(patsubst %,--system tb/regress/systems/%.toml,$(1))

# These end only if every node comes to rest, or crowd the servers.
more_node_tests = ^programs: (run/(deadlock|halted)|runtime/requests_at_once_on_rtl)

mutate: node-tests $(call needs,synth) $(call needs,formal)
	$(mutation) plant
	for system in full float small minimal twin; do $(with_assertions) WEFT_RTL=$(BUILD)/mutate/rtl \
	  $(WEFT) node --system tb/regress/systems/$$system.toml || exit; done
	cmake -S . -B $(BENCHES) -G Ninja -DWEFT_PYTHON=$(abspath $(VENV))/bin/python \
	  -DWEFT_BENCH_RTL=$(abspath $(BUILD))/mutate/rtl >&2
	cmake --build $(BENCHES) -j $(JOBS) --target core_tests fabric_rtl_tests >&2
	$(mutation) hunt --jobs $(JOBS) --explained tb/regress/survivors.toml --only $(ONLY) \
	  --ctest $(BUILD) '$(node_tests)|$(more_node_tests)' --exclude '$(other_node_tests)' \
	  --ctest $(BENCHES) '^(core_tests|fabric_rtl_tests):' \
	  --random 'random program' 100 '$(call random_on,full full pair full rough) --cycles 30000' \
	  --random 'program on a lesser node' 24 '$(call random_on,small minimal twin) --cycles 30000' \
	  --random 'exactly timed program' 100 '$(call random_on,full) --timing --cycles 15000' \
	  --prove '--yosys $(if $(findstring /,$(YOSYS)),$(abspath $(YOSYS)),$(YOSYS)) --abc $(ABC)'
