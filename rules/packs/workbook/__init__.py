"""A pack as a workbook: a sheet for each kind of card, and a row for each card."""
