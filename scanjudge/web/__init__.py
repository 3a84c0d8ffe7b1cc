"""The local web page. Nothing here is public Python: its surface is `scanjudge serve` and the routes in the docs."""
