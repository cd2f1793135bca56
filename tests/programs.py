import os
import shutil

import pytest


def program(*names):
    """The path of the first of these that is installed. With none a test is skipped, but in CI it fails."""
    for name in names:
        if path := shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin"):
            return path
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {names[0]} on PATH")
