"""What a player knows of a Phoenix Command scene: her map, and the world that she plans in."""
