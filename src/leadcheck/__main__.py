"""Runs the command line, for `python -m leadcheck`."""

from leadcheck.cli import main

main()
