"""Drawing a chart: in characters, for the screens and the command line alike, and as SVG."""
