.PHONY: regress coverage mutate random-programs

SEEDS      ?= 100
FIRST_SEED ?= 1
CYCLES     ?= 100000
SHARD      ?= 1/1
SYSTEMS    ?= $(sort $(wildcard tb/regress/systems/*.toml))
MUTANTS    ?= 150

campaign = $(VENV)/bin/python scripts/regress.py --build $(BUILD) --systems $(SYSTEMS) \
           --seeds $(SEEDS) --first $(FIRST_SEED) --cycles $(CYCLES) --jobs $(JOBS)
instruction_tests = $(BUILD)/tests/instruction_tests
program_tests     = ctest --test-dir $(BUILD) -R "$(PROGRAM_TESTS)" --stop-on-failure
PROGRAM_TESTS    ?= ^programs:

random-programs: all $(call needs,regress)
	cmake --build $(BUILD) -j $(JOBS) --target weft-random instruction_tests >&2

regress: random-programs
	$(campaign) --output $(BUILD)/regress --shard $(SHARD) $(if $(HOSTS),--hosts $(HOSTS))

# Every node that `weft` runs then leaves its counts in WEFT_COVERAGE.
coverage_run = WEFT_VERILATOR_FLAGS='--coverage-line --coverage-toggle' \
               WEFT_COVERAGE=$(abspath $(BUILD))/coverage/runs

coverage: random-programs $(call needs,test) $(call needs,coverage)
	rm -rf $(BUILD)/coverage && mkdir -p $(BUILD)/coverage/runs
	$(coverage_run) $(instruction_tests)
	$(coverage_run) $(program_tests) -j $(JOBS)
	$(coverage_run) $(campaign) --output $(BUILD)/coverage --bins
	$(VENV)/bin/python scripts/coverage.py $(BUILD)/coverage --exclusions tb/regress/exclusions.toml

# These two systems are made of the default node, so they need no other build of the faulty RTL.
default_node_systems = $(patsubst %,--system tb/regress/systems/%.toml,full pair)

mutate: random-programs $(call needs,test)
	$(VENV)/bin/python scripts/mutate.py --output $(BUILD)/mutate --count $(MUTANTS) \
	  --seed $(FIRST_SEED) --jobs $(JOBS) \
	  '$(instruction_tests) --abort "*lock step"' \
	  '$(BUILD)/bin/weft-random --first-failure --cycles 30000 $(default_node_systems) $(shell seq 24)' \
	  '$(program_tests)'
