# Unbounded proofs. Each tb/formal/NAME_proof.sv is one job, which `make formal-NAME` runs alone.
PROOFS := $(patsubst tb/formal/%_proof.sv,formal-%,$(wildcard tb/formal/*_proof.sv))
ABC    ?= berkeley-abc

.PHONY: formal $(PROOFS)

formal: $(call needs,synth) $(call needs,formal)
	@$(MAKE) --no-print-directory --keep-going -j $(JOBS) $(PROOFS)

$(PROOFS): formal-%: $(call needs,synth) $(call needs,formal)
	@$(VENV)/bin/python scripts/prove.py tb/formal/$*_proof.sv $(BUILD)/formal/$* --yosys $(YOSYS) --abc $(ABC)
