apiVersion: v2
name: checker
version: 1.0.0
