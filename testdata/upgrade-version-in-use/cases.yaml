- name: a manager wrote with the version that is no longer served
  edit: &unserved |
    CRD: served: => served: false
  previous:
    with: [dump, written-as-v1beta1]
  level: warning
  says: clients last wrote 1 Widget object with that version
  at: |
    CRD: served: false
    old Widget: apiVersion: example.com/v1beta1
- name: only the annotation of kubectl apply shows the version
  edit: *unserved
  previous:
    with: [dump, written-as-v1beta1]
    edit: |
      Widget: managedFields: => annotations:\n  kubectl.kubernetes.io/last-applied-configuration: '{"a": {"apiVersion": "v1"}, "apiVersion": "example.com/v1beta1"}'
  level: warning
  at: |
    CRD: served: false
    old Widget: name: small
- name: only the status was written with it
  edit: *unserved
  previous:
    with: [dump, written-as-v1beta1]
    edit: |
      CRD: storage: false ++ deprecated: true
      Widget: operation: ++ subresource: status
  level: note
  at: |
    CRD: served: false
- name: the manager has moved on
  edit: *unserved
  previous:
    with: [dump, written-as-v1beta1]
    edit: |
      CRD: storage: false ++ deprecated: true
      Widget: managedFields: => managedFields:\n  - {manager: helm, apiVersion: example.com/v1beta1, time: "2025-01-01T00:00:00Z"}\n  - {manager: helm, apiVersion: example.com/v1, time: "2025-02-01T00:00:00Z"}
  level: quiet
- name: the version is still served
  previous:
    with: [dump, written-as-v1beta1]
  level: quiet
- name: the cluster had already stopped serving it
  edit: *unserved
  previous:
    with: [dump, written-as-v1beta1]
    edit: *unserved
  level: quiet
- name: the target release removes a built-in version
  with: [dump]
  add: &budget |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: widgets
      namespace: widgets
      resourceVersion: "1"
      managedFields:
        - {manager: helm, operation: Update, apiVersion: policy/v1beta1}
  args: --kubernetes-version 1.25
  level: warning
  says: policy/v1beta1 is removed in Kubernetes 1.25
  at: |
    PodDisruptionBudget: policy/v1beta1
- name: the target release still serves it
  with: [dump]
  add: *budget
  args: --kubernetes-version 1.24
  level: quiet
- name: the control plane wrote it
  with: [dump]
  add: *budget
  edit: |
    PodDisruptionBudget: manager: helm => manager: kube-controller-manager
  level: quiet
- name: the APIServices show that the cluster is past that release
  with: [dump]
  add: *budget
  files:
    apis.yaml: |
      apiVersion: apiregistration.k8s.io/v1
      kind: APIService
      metadata: {name: v1.apps, resourceVersion: "1"}
      spec: {group: apps, version: v1, groupPriorityMinimum: 17800, versionPriority: 15}
  level: quiet
