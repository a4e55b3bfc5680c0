- name: another scope
  with: [conversion]
  edit: |
    CRD: scope: Namespaced => scope: Cluster
  previous: {with: [conversion]}
  level: error
  at: |
    CRD: scope: Cluster
    old CRD: scope: Namespaced
- name: another kind under the same plural
  with: [conversion]
  previous:
    with: [conversion]
    edit: |
      CRD: kind: Widget => kind: WIdget
  level: error
  at: |
    CRD: kind: Widget
    old CRD: kind: WIdget
- name: a v1beta1 CRD without a scope was namespaced
  with: [conversion]
  edit: |
    CRD: scope: Namespaced => scope: Cluster
  previous: {with: [conversion-v1beta1]}
  level: error
  says: from Namespaced to Cluster
  at: |
    CRD: scope: Cluster
- name: the default scope is now written out
  with: [conversion]
  previous: {with: [conversion-v1beta1]}
  level: quiet
- name: the other names may change
  with: [conversion]
  edit: |
    CRD: plural: ++ shortNames: [wd]
  previous: {with: [conversion]}
  level: quiet
- name: a changed scope under OLM v1
  base: olm
  args: --olm-version 1
  previous:
    base: olm
  edit: |
    CRD: scope: => scope: Cluster
  level: error
  at: |
    CRD: scope: Cluster
    old CRD: scope: Namespaced
