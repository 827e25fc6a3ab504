"""Burton Choinski's Target-12 system for Powers & Perils."""
