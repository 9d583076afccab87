"""`python -m cgt_census` is the command `cgt-census`."""

import sys

from cgt_census._command import run

if __name__ == "__main__":
    sys.exit(run([sys.executable, "-m", "cgt_census"]))
