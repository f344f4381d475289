"""What `theseus check` looks at."""
