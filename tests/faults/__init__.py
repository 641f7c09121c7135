"""The fault run: `python -m tests.faults --help`. docs/programmers/reliability.md says what it does and checks."""
