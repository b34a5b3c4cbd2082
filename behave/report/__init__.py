"""Results as people and tools read them. A module for each format."""
