"""Universal VTT files, which Dungeondraft and other map makers export."""
