"""What results mean: intervals, examples, thresholds and summaries."""
