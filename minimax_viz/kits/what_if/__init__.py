"""Every score that one leaf could have."""
