"""The Cardtable server and command line. No name in this package is public."""
