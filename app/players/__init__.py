"""Who someone is: their devices, invitations, signing out and being forgotten. No HTTP."""
