"""The one search, the run that records it, and what can be said about a run."""
