"""The JSON API. It calls what the pages call, and holds no rules of its own."""
