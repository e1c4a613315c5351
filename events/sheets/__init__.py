"""Reading and writing spreadsheets, in plain Python."""
