"""`python -m serpentina`, for where the command is not on the path."""

from serpentina.terminal.commands import main

main()
