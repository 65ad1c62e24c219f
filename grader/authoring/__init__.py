"""What an exercise's author does with it: check it, and hand it out."""
