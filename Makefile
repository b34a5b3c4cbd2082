PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
MODEL ?= distilbert/distilbert-base-uncased-finetuned-sst-2-english

.PHONY: demo test lint install

demo: install  ## Run the sentiment suite on a real model
	$(BIN)/behave run sentiment-analysis --model $(MODEL) -o results.pkl

test: install  ## Run the tests
	PATH="$(abspath $(BIN)):$$PATH" pytest $(PYTEST_FLAGS)

lint: install  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(VENV)/installed  ## Make a virtual environment with behave and its development tools

$(VENV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --upgrade pip
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
