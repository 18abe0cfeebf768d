"""Editing a dry run in full: its controls, what an edit changed, and keeping it for later."""
