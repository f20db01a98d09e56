"""The largest table that `read_table` accepts."""

MEGABYTES = 100
ROWS = 20_000
COLUMNS = 500
CLASSES = 50
CATEGORIES_PER_COLUMN = 200
CATEGORIES = 2_000
