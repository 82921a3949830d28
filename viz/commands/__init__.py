"""A module for each command. Its `run(arguments, notes)` returns the exit status."""
