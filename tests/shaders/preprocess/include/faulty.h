float from_header() { return missing_in_header; } //~ error: `missing_in_header`
