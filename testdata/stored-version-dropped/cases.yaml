- name: the previous storage version is gone
  with: [one-version]
  previous:
    with: [one-version]
    edit: |
      CRD: name: v1 => name: v1beta1
  fix:
    edit: |
      CRD: versions: => versions:\n  - {name: v1beta1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}\n  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  level: error
  at: |
    CRD: versions:
    old CRD: name: v1beta1
- name: a dump still lists it
  with: [one-version]
  previous:
    with: [conversion, dump]
    edit: |
      CRD: spec: ++ status: {storedVersions: [v1beta1, v1]}
  level: error
  at: |
    CRD: versions:
    old CRD: storedVersions
- name: it stays, unserved
  edit: |
    CRD: served: => served: false
  previous:
    with: [conversion, dump]
    edit: |
      CRD: storage: false ++ deprecated: true
      CRD: spec: ++ status: {storedVersions: [v1beta1, v1]}
  level: quiet
- name: an older version goes, which an earlier release may have stored
  with: [one-version]
  previous:
    with: [conversion]
    edit: |
      CRD: served: => served: false
  level: warning
  says: may have stored
  at: |
    CRD: versions:
    old CRD: name: v1beta1
- name: two older versions go together
  with: [one-version]
  previous:
    with: [conversion]
    edit: |
      CRD: served: => served: false
      CRD: - name: v1beta1 ^^ - {name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
  level: warning
  says: versions v1alpha1, v1beta1
  at: |
    CRD: versions:
- name: a dump shows that the older version is not stored
  with: [one-version]
  previous:
    with: [conversion, dump]
    edit: |
      CRD: served: => served: false
      CRD: spec: ++ status: {storedVersions: [v1]}
  level: quiet
- name: a preview of a later version goes
  with: [one-version]
  previous:
    with: [conversion]
    edit: |
      CRD: served: => served: false
      CRD: name: v1beta1 => name: v2alpha1
  level: quiet
- name: under OLM v1
  base: olm
  args: --olm-version 1
  previous:
    base: olm
    edit: |
      CRD: storage: true => storage: no
      CRD: storage: false => storage: true
  edit: |
    CRD: name: v1beta1 => name: v2
    CSV: v1beta1 => v2
  level: error
  at: |
    CRD: versions:
