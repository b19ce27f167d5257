# The Python package; the top Makefile includes this. The tests use the library that `make test` has built, or the one
# that REDUCTA_SHARED names. Only check-python builds Rust the way an installation does.

PYTHON ?= python3
HAS_PYTHON = $(PYTHON) -c 'import ensurepip; import tomllib'
PYTHON_WORK := $(abspath $(CARGO_TARGET_DIR))/python
PYTHON_BIN = $(PYTHON_WORK)/bin
REDUCTA_SHARED ?= $(CARGO_TARGET_DIR)/debug/$(shared)
# Without bytecode, each of Dask's processes would compile its imports again.
PYTHON_RUN = PYTHONDONTWRITEBYTECODE= PYTHONPATH="$(PYTHON_WORK)/stage" "$(PYTHON_BIN)/python"
stage-python = "$(PYTHON_BIN)/python" bindings/python/tools/stage.py "$(1)" "$(PYTHON_WORK)/stage"

.PHONY: test-python lint-python check-python

# The virtual environment. Compiling every module of it would take longer than the tests do.
$(PYTHON_WORK)/installed: bindings/python/requirements.txt
	$(PYTHON) -m venv "$(PYTHON_WORK)"
	"$(PYTHON_BIN)/pip" install --quiet --disable-pip-version-check --no-compile -r $<
	touch $@

$(CARGO_TARGET_DIR)/debug/$(shared):
	$(CARGO) build --locked --lib

test-python: $(PYTHON_WORK)/installed $(REDUCTA_SHARED)
	$(call stage-python,$(REDUCTA_SHARED))
	cd bindings/python && SCIPY_ARRAY_API=1 $(PYTHON_RUN) -m pytest -q -p no:cacheprovider $(PYTEST_FLAGS)
	sh tests/manual/interpret.sh python env $(PYTHON_RUN)

lint-python: $(PYTHON_WORK)/installed
	"$(PYTHON_BIN)/ruff" format --check --no-cache --line-length 120 benches/interfaces benches/peers bindings/python
	"$(PYTHON_BIN)/ruff" check --no-cache --line-length 120 benches/interfaces benches/peers bindings/python
	"$(PYTHON_BIN)/mypy" --strict --cache-dir "$(PYTHON_WORK)/mypy" benches/interfaces benches/peers
	cd bindings/python && "$(PYTHON_BIN)/mypy" --cache-dir "$(PYTHON_WORK)/mypy-package"

# The slow checks: a wheel, and an installation from git, each in a clean environment.
check-python:
	PYTHON="$(PYTHON)" sh bindings/python/tools/check.sh "$(PYTHON_WORK)/wheels"
