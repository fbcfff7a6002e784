"""The calls about one hand, for a table of hands or positions: a row out for each row in."""
