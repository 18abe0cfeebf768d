"""`python -m minimax_viz` is the `minimax-viz` command."""

from .cli import main

raise SystemExit(main())
