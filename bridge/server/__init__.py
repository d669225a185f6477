"""The host of the hub that has sockets, HTTP routes, pages and worker processes."""
