"""`python -m sitemodel` is the `sitemodel` command."""

import sys

from sitemodel.cli import main

if __name__ == "__main__":
    sys.exit(main())
