"""Server-drawn SVG. Each picture has a text equivalent."""
