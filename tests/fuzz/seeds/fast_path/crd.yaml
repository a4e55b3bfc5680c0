base: &a {served: true}
versions:
- name: v1
  schema:
    openAPIV3Schema:
      type: object
      x:
      - y: |+
          z

  # between
- schema:
    openAPIV3Schema:
      a:
        b: c
---
text: |
  openAPIV3Schema:
    a: b
flow: {a:
  openAPIV3Schema:
    b: c
  }
