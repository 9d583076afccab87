"""The command `cgt-census`."""

import os
import signal
import sys
import sysconfig

from cgt_census import _native


def main() -> int:
    """The entry point of the installed script."""
    return run([os.path.abspath(sys.argv[0])])


def run(program: list[str]) -> int:
    """Runs the command line. `program` is how a job script on another node can start it."""
    # Python's handler only notes the signal, and no Python code runs until the command ends.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # DuckDB's program is installed with this one, in a folder that need not be on the PATH.
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    return _native.run_command(program, sys.argv)
