"""A saved dry run, brought back to life."""
