"""The engine: turns rules into look-up tables, and answers every question about a position."""
