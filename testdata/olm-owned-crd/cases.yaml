- name: an owned CRD is not in the bundle
  base: olm
  edit: |
    CSV: - {name: widgets.example.com ++ - {name: sprockets.example.com, kind: Sprocket, version: v1}
  level: error
  at: "CSV: sprockets.example.com"
- name: an owned version is not served
  base: olm
  edit: |
    CRD: served: => served: false
  level: error
  at: |
    CSV: version: v1beta1
    CRD: versions:
- name: a CRD in the bundle is not owned
  base: olm
  add: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: sprockets.example.com}
    spec:
      group: example.com
      names: {kind: Sprocket, plural: sprockets}
      scope: Cluster
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  level: warning
  at: |
    CRD: sprockets.example.com
    CSV: owned:
- name: a missing CRD that is also converted is one finding
  base: olm
  drop: [CRD]
  level: error
  at: "CSV: {name: widgets.example.com"
- name: the kind is not that of the CRD, in two entries
  base: olm
  edit: |
    CSV: kind: Widget => kind: widget
  level: error
  at: |
    CSV: kind: widget, version: v1}
    CSV: kind: widget, version: v1beta1}
    CRD: kind: Widget
- name: a served version need not be owned
  base: olm
  edit: |
    CSV: version: v1beta1 => version: v1
  level: quiet
- name: a missing CRD under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: - {name: widgets.example.com ++ - {name: axles.other.test, kind: Axle, version: v1}
  level: error
  at: |
    CSV: axles.other.test
- name: OLM v1 does not need an owned version to be served
  base: olm
  args: --olm-version 1
  edit: |
    CRD: served: => served: false
  level: quiet
- name: an owned version that does not exist under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: version: v1beta1 => version: v2
  level: error
  at: |
    CSV: version: v2
