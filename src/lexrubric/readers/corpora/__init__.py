"""Files that hold many documents: tables and JSON records."""
