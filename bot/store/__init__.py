"""Everything that is kept in Redis. A process holds nothing that matters."""
