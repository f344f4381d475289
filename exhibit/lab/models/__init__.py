"""The finger's machinery, modelled at its pins and its port, for the benchmark and the tests."""
