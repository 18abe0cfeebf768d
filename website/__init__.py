"""Builds the course as a static website. `make site` runs it; docs/site.md describes it."""
