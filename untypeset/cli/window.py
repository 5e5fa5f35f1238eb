"""`untypeset [FILE...]` and `untypeset snip`."""

import os
import sys
from argparse import Namespace

from untypeset.errors import UntypesetError


def run(arguments: Namespace) -> int:
    # Without a screen Qt would abort the process.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise UntypesetError("The window cannot open: there is no display. `untypeset convert` needs none.")
    try:
        from untypeset_desktop.application import run_application
    except ImportError as error:  # Qt needs system libraries that a server may lack.
        raise UntypesetError(f"The window cannot open: {error}. `untypeset convert` needs no window.") from error
    return run_application(arguments.files, snip=arguments.command == "snip")
