"""Format version 2: a small sheet, of which a page holds 2, 4 or 6. Printed paper depends on all of it: never edit."""
