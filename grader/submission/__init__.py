"""Open what a student handed in, and find each part's function in it. Nothing here runs any of it."""
