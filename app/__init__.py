"""The Cardtable server and command line. Of its modules, only `main` and `settings` are public."""
