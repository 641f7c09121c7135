"""The load benchmark. docs/performance.md describes its method."""
