# Each target installs what it needs into .venv, and again whenever pyproject.toml changes.
PYTHON ?= python3
BIN := .venv/bin
NOTEBOOKS ?= $(wildcard notebooks/*.ipynb) $(if $(LSP_DATA),$(wildcard notebooks/studies/*.ipynb))

# Notebooks and tests call `lsp` and `jupyter` by name.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo lab test book lint notebooks

demo: .venv/core-installed
	$(BIN)/lsp demo

lab: .venv/extras-installed
	$(BIN)/jupyter lab

# loadfile keeps a notebook's cells on one worker, in order.
test: .venv/extras-installed
	$(BIN)/pytest --nbval --nbval-current-env -n auto --maxprocesses 4 --dist loadfile

book: .venv/extras-installed
	$(BIN)/jupyter-book build . -W -n --keep-going

lint: .venv/extras-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Refreshes the stored outputs. For one chapter: make notebooks NOTEBOOKS=notebooks/06-termhood.ipynb
notebooks: .venv/extras-installed
	TQDM_DISABLE=1 $(BIN)/jupyter nbconvert --to notebook --execute --inplace \
		--ExecutePreprocessor.record_timing=False --ExecutePreprocessor.store_widget_state=False $(NOTEBOOKS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name it: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/core-installed: pyproject.toml | $(BIN)/pip
	@echo "Installing lsp-core into .venv. This takes a minute or two, once."
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/extras-installed: pyproject.toml | $(BIN)/pip
	@echo "Installing lsp-core, JupyterLab and the tests' tools into .venv. This takes a few minutes, once."
	$(BIN)/pip install --quiet --disable-pip-version-check -e ".[book,dask,dev,train]"
	@touch $@ .venv/core-installed
