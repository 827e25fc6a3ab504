"""What a campaign knows, and how play changes it."""
