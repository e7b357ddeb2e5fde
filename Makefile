PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-all lint

demo: .venv/.installed
	$(BIN)/otra-bot demo

test: .venv/.dev-installed
	$(BIN)/pytest -q -n auto -m "not slow"

test-all: .venv/.dev-installed
	$(BIN)/pytest -q -n 4 --dist worksteal -rs

lint: .venv/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check -e .
	touch $@

.venv/.dev-installed: .venv/.installed
	$(BIN)/pip install -q --disable-pip-version-check -e ".[dev]"
	touch $@
