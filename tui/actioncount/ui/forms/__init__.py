"""Forms that write a command for the referee."""
