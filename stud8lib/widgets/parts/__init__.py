"""Behaviour that several widgets share."""
