"""The spreadsheets that go in and out: grades.csv, and the platforms' gradebooks."""
