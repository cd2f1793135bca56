"""scripts/install.sh, on machines played by small scripts, so that nothing is downloaded."""

import os
import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(os.name == "nt", reason="make is not used on Windows")

PYTHON = """#!/bin/sh
case "$*" in
  --version) echo Python 3.{minor} ;;
  -c*) [ {minor} -ge 11 ] ;;
  "-m venv"*) rm -rf "$4"; mkdir -p "$4/bin"; cp "$0" "$4/bin/python" ;;
  "-m pip show"*) false ;;
  *--dry-run*) [ -n "$PIP_HAS_CPU_BUILD" ] ;;
  *) [ {minor} -lt 99 ] && echo "ran 3.{minor} $*" ;;
esac
"""


@pytest.fixture
def install(tmp_path):
    def program(name, text):
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)

    def run(minor=11, system="Linux", has_gpu=False, **variables):
        program("python3", PYTHON.format(minor=minor))
        program("uname", f"#!/bin/sh\necho {system}")
        program("nvidia-smi", f"#!/bin/sh\nexit {int(not has_gpu)}")
        variables["PATH"] = f"{tmp_path}:{os.defpath}"
        command = ["scripts/install.sh", tmp_path / "venv", "more"]
        return subprocess.run(command, cwd=CHECKOUT, env=variables, capture_output=True, text=True)

    return run


def test_an_old_python_gets_one_line_and_leaves_nothing(install, tmp_path):
    refused = install(9)
    assert refused.returncode == 1
    (line,) = refused.stderr.splitlines()
    assert "needs Python 3.11 to 3.14, and python3 is Python 3.9" in line
    assert not (tmp_path / "venv").exists()


def test_an_environment_of_an_old_python_is_replaced_and_a_sound_one_kept(install, tmp_path):
    install()
    (tmp_path / "venv/bin/python").write_text(PYTHON.format(minor=9))
    assert "ran 3.12 -m pip install" in install(12).stdout
    again = install(9)
    assert (again.returncode, again.stdout) == (0, "")


def test_so_is_one_in_which_nothing_would_install(install):
    assert install(99).returncode != 0
    assert "ran 3.12 -m pip install" in install(12).stdout


@pytest.mark.parametrize(
    ("machine", "cpu_build"),
    [
        ({}, "--torch-backend cpu torch=="),
        ({"PIP_HAS_CPU_BUILD": "yes"}, "+cpu"),
        ({"has_gpu": True}, None),
        ({"system": "Darwin"}, None),
    ],
)
def test_linux_with_no_gpu_gets_the_cpu_build_first(install, machine, cpu_build):
    *before, last = install(**machine).stdout.splitlines()
    assert last.endswith(" more")
    assert "--quiet" not in last
    assert cpu_build in before[-1] if cpu_build else not before
