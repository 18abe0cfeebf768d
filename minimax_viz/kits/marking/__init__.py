"""Marking a class: reading hand-ins, running them, and writing the marks."""
