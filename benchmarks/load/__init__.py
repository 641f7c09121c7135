"""The load benchmark. docs/programmers/performance.md describes its method."""
