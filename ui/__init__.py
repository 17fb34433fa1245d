"""Everything that people see: the app, the terminal's output, and the words of both."""
