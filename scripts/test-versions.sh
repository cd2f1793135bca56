#!/usr/bin/env bash
# The quick tests at one end of what we support. micromamba supplies the Python, and the old PyTorch.
#
#   scripts/test-versions.sh newest     the newest Python and packages, without PyTorch
#   scripts/test-versions.sh minimum    Python 3.11, and each minimum version that pyproject.toml declares
set -euo pipefail
cd "$(dirname "$0")/.."
NEWEST_PYTHON=3.15
folder=$PWD/.venv-${1:?say newest or minimum}

tests=(
  tests/game tests/engine/test_compiled.py tests/envs/test_aec.py
  tests/agents/test_{quick_start,registry,checkpoint}.py tests/app/test_{move,origins,table_routes}.py
)
if [[ $1 == newest ]]; then
  programs=("python=$NEWEST_PYTHON")
  packages=(--editable ".[table]")
else
  minimums=$(grep -oE '"[a-z-]+>=[0-9.]+' pyproject.toml | tr -d '"' | sed 's/>=/==/' | grep -v ^setuptools)
  torch=$(sed -n 's/^torch==//p' <<<"$minimums")
  programs=(python=3.11 "pytorch=$torch.0=cpu_generic*")
  mapfile -t packages < <(grep -v ^torch= <<<"$minimums")
  packages+=(--editable . onnxruntime)
  tests+=(tests/cli/test_demo.py tests/export/test_export_command.py tests/envs/test_openspiel.py)
  tests+=(tests/train/test_curves.py tests/app/test_connections.py)
fi

rm -rf "$folder"
micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "${programs[@]}" uv
"$folder/bin/uv" pip install --quiet --python "$folder/bin/python" "${packages[@]}" pytest hypothesis httpx
NUMBA_CACHE_DIR=$folder/numba "$folder/bin/python" -m pytest -q -p no:cacheprovider "${tests[@]}"
