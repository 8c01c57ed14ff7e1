"""Run the command line as `python -m denota`."""

from denota.cli.main import main

main()
