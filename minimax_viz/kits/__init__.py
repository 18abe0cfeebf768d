"""The features around the core, a folder each."""
