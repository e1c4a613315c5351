"""A board, arranged for the pages."""
