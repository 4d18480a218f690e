"""A command that runs beside a test."""

import contextlib
import subprocess
import sys


@contextlib.contextmanager
def started(*arguments, **options):
    """Its errors are mixed with its output, and it does not outlive the block."""
    command = [sys.executable, "-m", "band_it", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        try:
            yield process
            process.wait(60)
        finally:
            process.kill()
