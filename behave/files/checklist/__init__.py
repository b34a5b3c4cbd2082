"""CheckList's suites and tests: read from its pickles without running them, or taken from live objects."""
