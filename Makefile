PYTHON ?= python3
EXTRAS ?= onnx
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test lint install bench accuracy pins

run: install  ## Serve the demo. Options go in ARGS, as in: make run ARGS="--port 9000"
	$(BIN)/plumecast up $(ARGS)

test: .venv/.with-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/.with-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm ci --silent --ignore-scripts && npm run --silent lint

install: .venv/.with-$(EXTRAS)

DATA ?= core/plumecast_core/demo

bench: .venv/.with-bench  ## Speed beside the peers, on one data folder
	$(BIN)/python -m benchmarks.speed $(DATA) $(ARGS)

accuracy: .venv/.with-bench  ## Accuracy beside LightGBM, on any number of data folders
	$(BIN)/python -m benchmarks.accuracy $(DATA) $(ARGS)

.venv/.with-%: pyproject.toml constraints.txt | .venv
	@echo "Installing into .venv; the first time takes a few minutes."
	$(PIP) --editable ".[$(EXTRAS),$*]"
	@touch $@

.venv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Plumecast needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

pins:  ## Write the versions that .venv has to constraints.txt
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt
