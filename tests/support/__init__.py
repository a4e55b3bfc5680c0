"""What the end-to-end tests and the oracle share."""
