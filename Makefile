# Each target installs what it needs into a virtual environment. To choose its Python or its PyTorch:
# make demo PYTHON=python3.12 TORCH=torch==2.13.0
BIN = .venv/bin
RL_BIN = .venv-rl/bin

# The networks are small: more threads only get in each other's way.
export OMP_NUM_THREADS = 1
# Without cached bytecode, each process that a test starts takes seconds longer.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint lint-js dev kernels test-slow test-libraries test-newest test-minimum

demo:
	@scripts/install.sh .venv --editable ".[train]"
	$(BIN)/briscola demo

# Three processes suit two cores, since the browser's tests often wait.
test: dev
	@$(MAKE) --no-print-directory --jobs=2 lint kernels
	$(BIN)/pytest --numprocesses=3 --dist=loadfile -m "not slow and not install"

test-slow: kernels
	$(BIN)/pytest -m "slow or install"

lint: dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Like the tests that need Node, it is skipped without it. CI has Node.
ifeq ($(shell command -v npm),)
lint-js:
	@echo "There is no npm, so JavaScript is not checked."
else
lint-js: js/node_modules
	cd js && npm run --silent lint
endif

js/node_modules: js/package.json
	cd js && npm install --ignore-scripts --no-audit --no-fund && touch node_modules

dev:
	@scripts/install.sh .venv --editable ".[dev]"

# Once, or each of the tests' processes would compile them.
kernels: dev
	$(BIN)/briscola compile

# Apart, because RLlib holds Gymnasium at 1.2.2, the oldest version that we support.
test-libraries: export NUMBA_CACHE_DIR = $(CURDIR)/.venv-rl/numba
test-libraries:
	@scripts/install.sh .venv-rl pytest hypothesis pyinstaller --editable ".[openspiel]" \
		-r examples/requirements.txt -r benchmarks/requirements.txt
	$(RL_BIN)/pytest -p no:cacheprovider tests/examples tests/envs/test_single.py tests/envs/test_vector.py \
		tests/envs/test_openspiel.py
	$(RL_BIN)/pytest -p no:cacheprovider tests/test_docs.py -k "README or environments"

test-newest test-minimum: test-%:
	scripts/test-versions.sh $*
