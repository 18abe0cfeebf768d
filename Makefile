PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint lessons benchmark

lab: .venv/has-lab  ## Open JupyterLab on lesson 1
	$(BIN)/minimax-viz lab notebooks $(JUPYTER_OPTIONS)

test: .venv/has-test  ## Run every test, and the lessons under nbval
	$(BIN)/python -m pytest

lint: .venv/has-test .venv/has-dev .venv/has-benchmark node_modules  ## Needs Node
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npx biome ci
	$(BIN)/mypy
	npx tsc

lessons: .venv/has-test  ## Run the lessons, and save their outputs and the README's picture
	$(BIN)/python scripts/run_lessons.py

benchmark: .venv/has-benchmark  ## Time it beside its peers. Needs Chromium
	$(BIN)/python -m benchmarks $(PARTS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-lab: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[$*]"
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
