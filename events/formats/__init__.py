"""The ways in which a stage can be played. Each is a module here, and a line in `registry`."""
