# Each target installs what it needs into a virtual environment. PYTHON must be 3.11 or later.
PYTHON ?= python3
TORCH ?= torch==2.13.0
BIN = .venv/bin
RL_BIN = .venv-rl/bin

# The networks are small: more threads only get in each other's way.
export OMP_NUM_THREADS = 1

.PHONY: demo test lint test-libraries

demo: .venv/train-installed
	$(BIN)/briscola train --decisions 1.5M --out runs/demo --overwrite
	$(BIN)/briscola arena runs/demo/policy.safetensors random greedy heuristic easy standard
	$(BIN)/briscola arena runs/demo/policy.safetensors expert --hands 400

test: lint
	$(BIN)/pytest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Apart, because RLlib holds Gymnasium at 1.2.2, the oldest version that we support.
test-libraries: export NUMBA_CACHE_DIR = $(CURDIR)/.venv-rl/numba
test-libraries: .venv-rl/installed
	$(RL_BIN)/pytest -p no:cacheprovider tests/examples tests/envs/test_single.py tests/envs/test_vector.py

.venv/%-installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile "$(TORCH)" --editable ".[$*]"
	touch $@

.venv-rl/installed: pyproject.toml examples/requirements.txt benchmarks/requirements.txt
	test -x $(RL_BIN)/python || $(PYTHON) -m venv .venv-rl
	$(RL_BIN)/pip install --quiet --no-compile "$(TORCH)" pytest hypothesis \
		-r examples/requirements.txt -r benchmarks/requirements.txt
	$(RL_BIN)/pip install --quiet --no-compile --editable .
	touch $@
