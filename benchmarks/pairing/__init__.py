"""Swiss pairing against a greedy pass and the exact optimum: `python -m benchmarks.pairing`."""
