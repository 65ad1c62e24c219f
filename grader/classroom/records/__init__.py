"""What a class folder keeps: results, work, adjustments and history. docs/class-folder.md describes it."""
