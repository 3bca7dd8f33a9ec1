"""Speed, measured beside its targets. Run with `make bench`."""
