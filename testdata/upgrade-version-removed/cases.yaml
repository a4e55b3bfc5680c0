- name: no release deprecated it
  edit: |
    CRD: - name: v1beta1 => - name: v2
  previous: {}
  level: warning
  at: |
    CRD: versions:
    old CRD: name: v1beta1
- name: the previous release deprecated it
  with: [conversion]
  edit: |
    CRD: served: => served: false
  previous:
    with: [conversion]
    edit: |
      CRD: storage: false ++ deprecated: true
  level: quiet
