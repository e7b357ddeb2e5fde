PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow test-all lint

demo: .venv/.installed
	$(BIN)/otra-bot demo

test: .venv/.dev-installed
	$(BIN)/pytest -q -n auto -m "not slow"

test-slow: .venv/.dev-installed
	$(BIN)/pytest -q -n 4 --dist worksteal -rsf -m slow

test-all: test test-slow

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
