"""Exercises, and the grading of a search done by hand."""
