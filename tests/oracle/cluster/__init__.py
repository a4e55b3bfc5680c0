"""A real control plane and stand-ins for the rest of a cluster. All of it runs inside the sandbox."""
