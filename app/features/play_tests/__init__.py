"""Play-tests with people: two sets of rules, one question, and a room for each group."""
