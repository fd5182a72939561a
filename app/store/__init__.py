"""The database: connections, the write thread, migrations, and the core's tables."""
