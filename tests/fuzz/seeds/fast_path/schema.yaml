description: |-
  A widget.

   It is café-coloured.
properties:
  apiVersion:
    description: 'It''s a version,
      on two lines: so'
    type: string # a comment
  "size":
    description: "A size\n\u00e9 \
      in \"metres\""
    default: {}
    enum:
    - 1
    - -2
    - a: b
      c: []
  name:
    description: plain text that goes
      on, with http://a#b
    pattern: ^[a-z]+$
    example: >2
        folded
required:
  - size
