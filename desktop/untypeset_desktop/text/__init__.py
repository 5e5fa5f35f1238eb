"""The editor's logic, on plain strings: no Qt here."""
