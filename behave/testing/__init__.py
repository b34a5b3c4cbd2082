"""The objects that users hold: tests, suites and results. They are thin; the layers below do the work."""
