"""What a person may do in a room. Each action is a plain function that edits a draft, or refuses."""
