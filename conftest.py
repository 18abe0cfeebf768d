def pytest_collectstart(collector):
    """Progress shows only on a slow machine, and HTML repeats what the plain text says."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/markdown", "text/html")
