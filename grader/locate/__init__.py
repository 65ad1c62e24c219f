"""Find the faulty line by experiment: a small edit that makes the part pass shows where the fault is."""
