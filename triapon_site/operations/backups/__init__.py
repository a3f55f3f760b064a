"""Backups: the file, making one by hand or daily, and restoring one."""
