"""Exercises as data: how they are written, found, loaded, checked and handed out."""
