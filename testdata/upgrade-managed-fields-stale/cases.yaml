- name: the new CRD drops a version in an object that is applied server-side
  edit: &dropped |
    CRD: - name: v1beta1 => - name: v2
  previous: &unserved
    with: [dump, written-as-v1beta1]
    edit: |
      CRD: served: => served: false
      CRD: spec: ++ status: {storedVersions: [v1]}
      Widget: operation: => operation: Apply
  level: error
  at: |
    CRD: versions:
    old Widget: apiVersion: example.com/v1beta1
- name: the version is kept and not served
  edit: |
    CRD: served: => served: false
  previous: *unserved
  level: quiet
- name: the cluster's own CRD has dropped it
  with: [dump, written-as-v1beta1]
  edit: |
    CRD: - name: v1beta1 => - name: v2
    Widget: operation: => operation: Apply
  level: error
  at: |
    CRD: versions:
    Widget: apiVersion: example.com/v1beta1
- name: nobody applies the object server-side
  with: [dump, written-as-v1beta1]
  edit: *dropped
  level: note
  at: |
    CRD: versions:
