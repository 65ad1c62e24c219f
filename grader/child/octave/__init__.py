"""Run a submission's Octave. `grader_job.m` makes the calls, however Octave was started."""
