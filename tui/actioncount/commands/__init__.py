"""The command language. Each verb is declared once; parsing, help and completion follow."""
