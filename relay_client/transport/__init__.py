"""Sockets, files and HTTP: everything in the wire layer that does I/O."""
