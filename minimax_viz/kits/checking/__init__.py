"""Checking a learner's own function."""
