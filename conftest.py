def pytest_collectstart(collector):
    """Progress shows only on a slow machine, so nbval must not compare it."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/markdown",)
