"""A table that several logins share: its protocol, which has no I/O, and the sockets under it."""
