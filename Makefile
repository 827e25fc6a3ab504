PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest

.PHONY: run test test-lowest lint bench docs samples screenshots

run: .venv/.run
	@$(BIN)/actioncount --saves saves

test: .venv/.dev
	$(BIN)/pytest -q -n auto

# The same tests, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: $(LOWEST)/.dev
	$(LOWEST)/bin/pytest -q -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks

# Each of these rewrites generated files, which the tests hold current.
docs samples screenshots: .venv/.dev
	$(BIN)/python -m tests.generated.$@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "actioncount needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.run

$(LOWEST)/.dev: pyproject.toml .ci/floors.py | $(BIN)/python
	$(PYTHON) -m venv $(LOWEST)
	$(PYTHON) .ci/floors.py > $(LOWEST)/floors.txt
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check -c $(LOWEST)/floors.txt -e '.[dev]'
	@touch $@
