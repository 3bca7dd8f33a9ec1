"""Generated faults in the rules, and the proof that the chapters catch them: `make mutants`."""
