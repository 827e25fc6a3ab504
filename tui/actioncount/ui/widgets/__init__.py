"""The panes and panels that more than one screen uses."""
