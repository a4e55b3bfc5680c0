"""Checks the verdicts of hooklint against a real kube-apiserver. See docs/oracle.md."""
