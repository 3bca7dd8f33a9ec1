"""Generated faults in the rules and the marking, and the proof that they are caught."""
