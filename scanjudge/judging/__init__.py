"""From a reading to a result, by the rules. Nothing here knows of pixels."""
