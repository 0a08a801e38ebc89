"""Reading the first page of a judgment. `facts.cover_facts` is the way in."""
