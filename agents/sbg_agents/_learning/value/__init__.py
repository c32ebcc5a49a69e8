"""`sbg train --algo value`: learns the value of a position from games in compiled code."""
