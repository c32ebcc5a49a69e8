# Each target sets up .venv for itself, from the pinned versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: train test lint

train: .venv/.installed
	$(BIN)/sbg train $(ARGS)

test: .venv/.installed
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
