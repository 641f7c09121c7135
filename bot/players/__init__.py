"""What is kept about people apart from their tables: ratings, and erasing it all."""
