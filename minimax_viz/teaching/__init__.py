"""Exercises, grading a search done by hand, and checking a learner's function."""
