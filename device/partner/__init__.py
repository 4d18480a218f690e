"""Play between two machines. docs/link.md has the protocol."""
