- name: aliases that repeat too much
  add: |
    apiVersion: example.org/v1
    kind: Gadget
    metadata: {name: large}
    a: &a [x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x]
    b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
    c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
    d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
    e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d]
  fix:
    edit: |
      Gadget: d: =>
      Gadget: e: =>
  level: error
  at: "Gadget: e: &e"
- name: an anchor and a merge key
  edit: |
    Deployment: matchLabels: => matchLabels: &labels {app: widgets}
    Deployment: labels: => labels: {<<: *labels, tier: webhook}
  level: quiet
