"""Accounts and identity: signing up, invitations, names, the inbox and messages."""
