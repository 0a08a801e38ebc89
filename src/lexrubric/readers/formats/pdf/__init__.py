"""PDF, which says where each letter is drawn and little else."""
