"""`python -m untypeset`, and the script that a frozen build starts from."""

import sys
from multiprocessing import freeze_support

from untypeset.cli import main

if __name__ == "__main__":
    # A frozen build starts its workers by running itself again; they turn off here.
    freeze_support()
    sys.exit(main())
