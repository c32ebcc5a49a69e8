# Each target sets up .venv for itself, from the pinned versions in constraints.txt.
PYTHON ?= python3
# An index to take torch from instead of pip's own, such as PyTorch's for CPU builds.
TORCH_INDEX ?=
# The task to train on, unless ARGS begins with one or resumes a run.
TASK = $(if $(filter-out -%,$(firstword $(ARGS)))$(filter --resume,$(ARGS)),,skirmish-v1)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# A venv is made afresh for other pins, another Python, or a checkout that has moved.
STAMP := .venv/.installed-$(shell { pwd; $(PYTHON) -VV; cat pyproject.toml constraints.txt; } 2>&1 | cksum | cut -d' ' -f1)

.PHONY: train test lint install

train: install
	$(BIN)/sbg train $(TASK) $(ARGS)

test: install
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

install: $(STAMP)

$(STAMP):
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' || { \
	  echo "The pinned versions need Python 3.11 to 3.14, and $(PYTHON) is $$($(PYTHON) -V 2>&1)."; \
	  echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.11"; exit 1; } >&2
	@[ -n "$(TORCH_INDEX)" ] || [ "$$(uname)" != Linux ] || { \
	  echo "On Linux, pip's torch is usually a CUDA build: a download of 3 GB that nothing here needs."; \
	  echo "To avoid it, stop now, and add TORCH_INDEX=URL with the CPU index from PyTorch's site."; } >&2
	$(PYTHON) -m venv --clear .venv
	$(if $(TORCH_INDEX),$(INSTALL) --no-deps --index-url $(TORCH_INDEX) torch)
	$(INSTALL) --editable ".[dev]"
	touch $@
