# Each target installs what it needs into .venv, so Python 3.11+ and make are enough.
PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin

.PHONY: help demo test lint docs browser bench dist clean

help:
	@echo "make demo    replay a won game of Zerline"
	@echo "make test    run the tests and doctests (ARGS='-k words' goes to pytest)"
	@echo "make lint    check style, types and import layers"
	@echo "make docs    build the manual in docs/_build/html and run its examples"
	@echo "make browser test the manual's pages and playground in Chromium (needs npm)"
	@echo "make bench   measure speed and memory"
	@echo "make dist    build and check the sdist and the wheel in dist/"
	@echo "make clean   remove all that these targets made"

demo: $(VENV)/.package
	@"$(BIN)/python" examples/demo.py

test: $(VENV)/.group-test
	"$(BIN)/python" -m pytest -n auto $(ARGS)

lint: $(VENV)/.group-lint
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/lint-imports"
	"$(BIN)/mypy"
	"$(BIN)/mypy" --strict tests/typing/user_program.py
	"$(BIN)/pyright" --pythonpath "$(BIN)/python" tests/typing/user_program.py

docs: $(VENV)/.group-docs
	"$(BIN)/sphinx-build" -M html docs docs/_build -q -E -W --keep-going
	"$(BIN)/sphinx-build" -M doctest docs docs/_build -q -W --keep-going
	"$(BIN)/python" -m doctest README.md

# CHROMIUM names the browser, if it is not on the PATH. FIREFOX names one to use in its place.
browser: $(VENV)/.group-browser $(VENV)/.pyodide
	"$(BIN)/sphinx-build" -q -d docs/_build/doctrees -D playground_pyodide=pyodide/ \
		docs docs/_build/browser
	cp -R "$(VENV)/node_modules/pyodide" docs/_build/browser/
	"$(BIN)/python" -m pytest tests/browser/test_*.py $(ARGS)

bench: $(VENV)/.group-bench
	"$(BIN)/python" benchmarks/speed.py $(ARGS)

# With no options, build makes the sdist and then the wheel from it. On GitHub, the links of
# their page for PyPI lead to the repository and the commit that are being built.
ifdef GITHUB_REPOSITORY
dist: export RELEASE_REPOSITORY ?= $(or $(GITHUB_SERVER_URL),https://github.com)/$(GITHUB_REPOSITORY)
dist: export RELEASE_COMMIT ?= $(GITHUB_SHA)
endif
dist: $(VENV)/.group-dist
	rm -rf dist
	"$(BIN)/python" -m build
	"$(BIN)/twine" check --strict dist/*
	"$(BIN)/python" scripts/check_wheel.py dist/*.whl
	"$(BIN)/python" scripts/check_page.py dist/*.whl

clean:
	rm -rf .venv dist docs/_build docs/games .hypothesis .*_cache

# Dependency groups need pip 25.1.
$(VENV)/.package: pyproject.toml
	$(PYTHON) -m venv "$(VENV)"
	"$(BIN)/python" -m pip install -q --disable-pip-version-check "pip>=25.1" -e .
	@touch $@

$(VENV)/.pyodide: docs/_playground/pyodide-version.txt | $(VENV)/.package
	npm install --silent --no-save --ignore-scripts --prefix "$(VENV)" "pyodide@$$(cat $<)"
	@touch $@

$(VENV)/.group-%: $(VENV)/.package
	"$(BIN)/python" -m pip install -q --disable-pip-version-check --group $*
	@touch $@
