"""`python -m graphgames`, for where the command is not on PATH."""

import sys

from graphgames.teach.command import main

sys.exit(main())
