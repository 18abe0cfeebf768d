"""From a step to a scene of plain shapes, and a painter for each kind of output."""
