"""Whole simulated pictures, for fixtures, tests and benchmarks. No network trains on them."""
