"""From a ranking to the list that a reporter would print."""
