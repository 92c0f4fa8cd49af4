"""The soctwin program, with this Python as the one that runs policies."""
import os
import sys

from .program import PROGRAM, program_environment


def main() -> None:
    os.execve(PROGRAM, [str(PROGRAM), *sys.argv[1:]], program_environment())


if __name__ == "__main__":
    main()
