"""Support for compiled code: caches, threads, and checks that a game or bot can be compiled."""
