"""pyswip looks for Prolog differently on each system. Denota takes the one on PATH everywhere."""

import os
import subprocess
import sys

import pytest

from denota.engine.prolog import worker_main

# Only pyswip's search sees the other system's name.
SCRIPT = """
import runpy, subprocess, sys, ctypes.util
runpy.run_path(sys.argv[1])["_locate_prolog"]()
sys.platform = sys.argv[2]
from pyswip import Prolog
print(next(Prolog.query("X is 6 * 7"))["X"])
"""


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
def test_the_prolog_on_path_is_found(system):
    stale = {**os.environ, "SWI_HOME_DIR": "/nowhere"}
    stale.pop("LIBSWIPL_PATH", None)
    command = [sys.executable, "-c", SCRIPT, worker_main.__file__, system]
    done = subprocess.run(command, env=stale, capture_output=True, text=True)
    assert done.stdout == "42\n", done.stderr
