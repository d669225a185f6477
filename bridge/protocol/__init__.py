"""The messages that clients and the bridge exchange."""
