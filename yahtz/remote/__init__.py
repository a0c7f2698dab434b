"""A table that several logins share: its host, its joiners, and the lines between them."""
