"""Benchmarks against the peers: `python -m tests.benchmarks`. See docs/speed.md."""
