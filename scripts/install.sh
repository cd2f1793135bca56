#!/bin/sh
# Makes a virtual environment, unless there is a sound one, and installs PyTorch and more into it.
#
#   [PYTHON=python3] [TORCH=torch==2.13.0] scripts/install.sh FOLDER PIP_ARGUMENT...
set -eu
: "${PYTHON:=python3}" "${TORCH:=torch==2.13.0}"
folder=$1
shift
python=$folder/bin/python

# That PyTorch has no build for 3.15, nor have OpenSpiel and onnxruntime, which the tests use.
is_supported() { "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; }
pip_install() { "$python" -m pip install --no-compile "$@"; }

# One whose first install failed may be of a Python that our dependencies do not support.
if ! is_supported "$python" || [ -e "$folder/unfinished" ]; then
  if ! is_supported "$PYTHON"; then
    found=$("$PYTHON" --version 2>&1) || found="not found"
    echo "error: make needs Python 3.11 to 3.14, and $PYTHON is $found: try make PYTHON=python3.12" >&2
    exit 1
  fi
  "$PYTHON" -m venv --clear "$folder"
  touch "$folder/unfinished"
fi

wanted="$TORCH $* $(cat pyproject.toml ./*/requirements.txt | cksum)"
if grep -qsxF "$wanted" "$folder/installed"; then
  exit 0
fi

# On Linux, PyTorch's usual build brings gigabytes of CUDA. uv knows where its makers keep the CPU build.
if [ "$(uname)" = Linux ] && ! nvidia-smi -L >/dev/null 2>&1 && ! "$python" -m pip show -q torch 2>/dev/null; then
  echo "There is no NVIDIA GPU, so PyTorch's CPU build is installed."
  if pip_install --dry-run --no-deps --quiet "$TORCH+cpu" 2>/dev/null; then
    pip_install "$TORCH+cpu"
  else
    pip_install uv
    "$python" -m uv pip install --python "$python" --torch-backend cpu "$TORCH"
  fi
fi
pip_install "$TORCH" "$@"
echo "$wanted" >>"$folder/installed"
rm -f "$folder/unfinished"
