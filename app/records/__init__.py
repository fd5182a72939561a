"""Reading match records from files as people save and type them."""
