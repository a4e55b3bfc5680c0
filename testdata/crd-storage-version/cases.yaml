- name: two
  edit: |
    CRD: storage: false => storage: true
  level: error
  at: |
    CRD: storage: true
    CRD: storage: true
- name: none
  edit: |
    CRD: storage: true => storage: false
  level: error
  at: "CRD: versions:"
- name: the stored version is not served
  with: [conversion]
  edit: |
    CRD: versions: => versions:\n  - {name: v1beta1, served: false, storage: true, schema: {openAPIV3Schema: {type: object}}}\n  - {name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
  level: quiet
