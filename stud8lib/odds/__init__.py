"""Chances: the census of all hands, draws to a low, and equity. Standard library only."""
