"""The `hissho` command."""

import signal
import sys

from . import _native
from .own import _command


def main() -> int:
    """Run the command line on this process's arguments, and return its exit status."""
    # Only Python can run a file of rules.
    if (words := _command.own_words(sys.argv[1:])) is not None:
        return _command.main(words)
    # The program handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
