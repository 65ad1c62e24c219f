"""Who handed in what: a class's download, as each learning platform lays it out."""
