"""What a running process needs: its rate limit, outages, worker processes, logs and metrics."""
