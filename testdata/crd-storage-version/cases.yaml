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
