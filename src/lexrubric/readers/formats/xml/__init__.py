"""Legal XML: one module for each vocabulary that is known, and one for all others."""
