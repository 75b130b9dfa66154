# The C library against the host's, with more cases than `make test` draws.
.PHONY: sweeps

ROUNDS ?= 20

sweeps: all
	$(VENV)/bin/python tests/sw/sweeps/sweep.py --weft $(WEFT) --rounds $(ROUNDS) --seed $(FIRST_SEED) \
	  $(sort $(wildcard tests/sw/sweeps/*.c))
