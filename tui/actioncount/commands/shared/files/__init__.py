"""The files that `import` reads: rosters and rule tables, as CSV or as workbooks."""
