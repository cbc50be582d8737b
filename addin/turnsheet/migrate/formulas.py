"""Names the add-in's functions that only released workbooks call.

Each of those workbooks has the formula in its own VBA too, and uses that when the add-in gives Null.
"""

# With the number of arguments that each is passed.
RETIRED_UDFS = {
    "turnsheet_pls_allotment": 7,
    "turnsheet_pls_arrivals": 4,
    "turnsheet_pls_move": 3,
    "turnsheet_pls_move_check": 6,
    "turnsheet_bcs_move": 3,
    "turnsheet_bcs_move_check": 6,
    "turnsheet_tlp_buffalo_move": 3,
}
