"""The real `cardtable replay`, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path


def run_replay(*arguments, cwd=None, **environment):
    return subprocess.run(
        [Path(sys.executable).with_name("cardtable"), "replay", *arguments],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
