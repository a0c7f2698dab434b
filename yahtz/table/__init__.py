"""A game that several logins share: its protocol, sockets, saved seats, endings and waits."""
