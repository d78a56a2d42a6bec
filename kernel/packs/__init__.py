"""Maps, counters and charts as TOML and CSV, and the scenarios made from them."""
