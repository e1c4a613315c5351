"""Made-up events for `serve --demo`, played through the same functions as real ones."""
