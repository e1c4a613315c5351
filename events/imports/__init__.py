"""What every import shares: its command, its page with a preview, and its blank template."""
