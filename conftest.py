def pytest_collectstart(collector):
    """Progress goes to stderr, and only on a slow machine, so nbval must not compare it."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("stderr",)
