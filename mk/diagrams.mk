# Redraws the manual's timing diagrams from runs of the RTL. `make test` fails while one is stale.
.PHONY: diagrams

diagrams: all $(call needs,diagrams)
	$(VENV)/bin/python tests/docs/diagrams/draw.py $(WEFT) docs/images
