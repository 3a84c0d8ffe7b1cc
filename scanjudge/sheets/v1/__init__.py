"""Sheet format version 1. Printed paper depends on every number in this package: never change one."""
