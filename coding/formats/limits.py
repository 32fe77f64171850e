"""The sizes past which a file is refused. All lie well above what researchers bring."""

UPLOAD_BYTES = 5 * 10**9
UNPACKED_BYTES = 50 * 10**9
# Tweets pack to a tenth or a twentieth; a file that swells far beyond that holds something else.
UNPACKED_RATIO = 500
UNPACKED_BYTES_AT_ANY_RATIO = 200 * 10**6
# A sheet is the one thing that has to be held in memory whole.
WORKBOOK_BYTES = 500 * 10**6
WORKBOOK_CELLS = 25 * 10**6
LINE_CHARACTERS = 10**6
JSON_VALUE_CHARACTERS = 30 * 10**6
BAD_LINES_IN_A_STRETCH = 100_000
COLUMNS = 20_000
NESTING = 100
