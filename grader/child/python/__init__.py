"""Run a submission's Python."""
