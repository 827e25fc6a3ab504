"""A referee's tool for Phoenix Command and Powers & Perils."""
