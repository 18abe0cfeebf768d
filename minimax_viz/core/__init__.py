"""Game trees as NetworkX graphs, annotated step by step, and a widget that steps through them.

The way of a step: games → search → graphs → picture → widget. The core imports no kit.
"""
