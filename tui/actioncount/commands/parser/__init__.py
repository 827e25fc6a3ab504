"""Reading a line against a verb's declaration. It knows of no particular verb."""
