"""The `hissho` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command line on this process's arguments, and return its exit status."""
    # The program handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
