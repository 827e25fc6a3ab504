"""The hex map: where everyone is, what stands between them, and walking on it."""
