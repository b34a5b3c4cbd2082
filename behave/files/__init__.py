"""Reading and writing: suite files, YAML suites and tables."""
