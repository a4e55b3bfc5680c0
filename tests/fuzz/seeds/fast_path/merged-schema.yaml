<<:
 openAPIV3Schema:
  a: b
