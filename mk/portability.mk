# Lints the RTL, builds every bench, and runs a program on a node, with each of conda-forge's
# Verilators. `make portability-5.032` tries one.
VERILATORS ?= 5.006 5.020 5.032 5.052
PORTABLE   ?= $(BUILD)/portability/verilator-

.PHONY: portability
portability: $(addprefix portability-,$(VERILATORS))

# The package's own compiler and Python are not needed, and are most of its download.
.PRECIOUS: $(PORTABLE)%/conda/bin/verilator
$(PORTABLE)%/conda/bin/verilator:
	@command -v micromamba >/dev/null || { \
	  echo "make portability gets its Verilators with micromamba, which is not on PATH; see docs/install.md" >&2; exit 1; }
	micromamba create --quiet --yes --prefix $(abspath $(PORTABLE)$*)/conda --override-channels --channel conda-forge \
	  --no-deps verilator=$* libstdcxx libgcc libzlib

# With this, ccache shares between the versions all that does not depend on Verilator.
portability-%: export CCACHE_BASEDIR ?= $(CURDIR)
portability-%: export WEFT_VERILATOR = $(abspath $(PORTABLE)$*)/conda/bin/verilator
portability-%: export WEFT_CACHE = $(abspath $(PORTABLE)$*)/nodes
portability-%: export WEFT_NODE_OPT = -O0
portability-%: $(PORTABLE)%/conda/bin/verilator $(call needs,test)
	$(MAKE) --no-print-directory lint-rtl VERILATOR=$$WEFT_VERILATOR
	cmake -S . -B $(PORTABLE)$* -G Ninja -DWEFT_PYTHON=$(abspath $(VENV))/bin/python -DWEFT_BENCH_OPT=-O0 \
	  -Dverilator_DIR=$(abspath $(PORTABLE)$*)/conda/share/verilator -DVERILATOR_BIN=$${WEFT_VERILATOR}_bin >/dev/null
	cmake --build $(PORTABLE)$* -j $(JOBS) --target weft weft_runtime benches >&2
	$(PORTABLE)$*/bin/weft cc sw/examples/hello/hello.c -o $(PORTABLE)$*/hello.elf
	rm -rf $$WEFT_CACHE
	$(PORTABLE)$*/bin/weft run $(PORTABLE)$*/hello.elf --system pair-5w
	@echo "Verilator $* passes."
