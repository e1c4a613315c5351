"""Secret ship selection: challenges, the ship list and its statistics."""
