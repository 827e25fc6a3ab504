"""A campaign as a folder of TinyDB files. docs/save-format.md describes them."""
