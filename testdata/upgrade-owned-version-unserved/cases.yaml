- name: owned by one release and unserved in the next
  base: olm
  edit: |
    CRD: served: => served: false
    CSV: owned: => owned: [{name: widgets.example.com, kind: Widget, version: v1}]
  previous: {base: olm}
  level: warning
  at: |
    CRD: served: false
    old CSV: version: v1beta1
- name: no longer owned, and still served
  base: olm
  edit: |
    CSV: owned: => owned: [{name: widgets.example.com, kind: Widget, version: v1}]
  previous: {base: olm}
  level: quiet
- name: OLM v1 keeps no old CSV
  base: olm
  args: --olm-version 1
  previous:
    base: olm
    edit: |
      CRD: served: ++ deprecated: true
  edit: |
    CRD: served: => served: false
  level: quiet
