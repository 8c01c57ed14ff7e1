"""Denota's benchmarks. Run them with `make benchmark`, or see `python -m benchmarks --help`."""
