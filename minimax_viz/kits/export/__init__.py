"""Files: figures, pages and worksheets."""
