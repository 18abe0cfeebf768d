from minimax_viz.core.widget.saved import RECORD


def pytest_collectstart(collector):
    """Compare no progress, which only a slow machine shows, nor a widget's HTML or record."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/markdown", "text/html", RECORD)
