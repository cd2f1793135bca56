"""Running `briscola` as a user does."""

import subprocess
import sys

BRISCOLA = [sys.executable, "-m", "briscola_env"]


def briscola(*arguments, **options):
    return subprocess.run([*BRISCOLA, *map(str, arguments)], capture_output=True, text=True, **options)


def refusal(finished):
    """The message of a command that must have failed cleanly."""
    assert finished.returncode != 0
    assert "Traceback" not in finished.stderr
    return finished.stderr
