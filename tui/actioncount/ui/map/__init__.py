"""The map pane, and pointing at it. `report/map` does the drawing."""
