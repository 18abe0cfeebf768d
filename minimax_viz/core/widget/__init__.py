"""What a notebook shows: ipywidgets controls around one view."""
