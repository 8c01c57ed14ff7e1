"""From rule files to feature matrices: shards, workers and the cache."""
