"""The work that each variant of the search does."""
