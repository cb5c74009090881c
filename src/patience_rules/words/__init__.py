"""Word lists and the spelling rule."""
