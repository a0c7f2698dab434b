"""Hosting, joining and watching a table that several logins share."""
