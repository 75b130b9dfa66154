.PHONY: install package

PREFIX ?= /usr/local

# The prefix goes by way of the environment, so that the shell never reads it. Some shells leave the
# ~ of PREFIX=~/weft as it is.
install: export WEFT_PREFIX := $(if $(filter ~/%,$(firstword $(PREFIX))),$(HOME)$(subst ^~,,^$(PREFIX)),$(PREFIX))
install: all
	cmake --install $(BUILD) --prefix "$$WEFT_PREFIX" >&2

package: all $(call needs,package)
	cd $(BUILD) && cpack >&2
