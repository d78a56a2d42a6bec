"""`python -m hexledger`, for when the script's folder is not on PATH."""

from .replay.cli import main

if __name__ == "__main__":
    main()
