"""What looks wrong in the concepts that indexers have given a document: missing, doubtful and retired ones."""
