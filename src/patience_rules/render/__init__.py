"""Positions as text and SVG, and rules as prose."""
