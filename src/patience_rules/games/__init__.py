"""The bundled games, one small module for each family, and the registry."""
