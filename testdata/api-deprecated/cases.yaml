- name: a built-in version before its removal
  add: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: widgets, namespace: widgets}
  args: --kubernetes-version 1.24
  fix:
    edit: |
      PodDisruptionBudget: policy/v1beta1 => policy/v1
  level: warning
  at: "PodDisruptionBudget: policy/v1beta1"
  says: is removed in 1.25
- name: the last OpenShift release that serves it
  with: [admission]
  edit: |
    Webhooks: k8s.io/v1 => k8s.io/v1beta1
  args: --openshift-version 4.8
  level: warning
  at: "Webhooks: v1beta1"
- name: before its deprecation
  add: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: widgets, namespace: widgets}
  args: --kubernetes-version 1.20
  level: quiet
- name: the CRD marks the version
  with: [widget]
  edit: |
    CRD: storage: false ++ deprecated: true\ndeprecationWarning: count the teeth
    Widget: example.com/v1 => example.com/v1beta1
  level: warning
  at: |
    Widget: example.com/v1beta1
    CRD: name: v1beta1
  says: count the teeth
- name: a version of an add-on
  with: [extension]
  edit: |
    ExtensionConfig: v1beta2 => v1alpha1
  level: warning
  at: "ExtensionConfig: v1alpha1"
- name: a CRD in the bundle wins over the tables
  with: [conversion, widget]
  edit: |
    CRD: widgets.example.com => clusterqueues.kueue.x-k8s.io
    CRD: group: => group: kueue.x-k8s.io
    CRD: names: => names: {kind: ClusterQueue, plural: clusterqueues}
    Widget: example.com/v1 => kueue.x-k8s.io/v1beta1
    Widget: Widget => ClusterQueue
  level: quiet
- name: a sample in a CSV
  base: olm
  edit: |
    CRD: storage: false ++ deprecated: true
    CSV: example.com/v1" => example.com/v1beta1"
  level: warning
  at: |
    CSV: example.com/v1beta1
    CRD: name: v1beta1
- name: a CSV may own a deprecated version
  base: olm
  edit: |
    CRD: storage: false ++ deprecated: true
  level: quiet
- name: a release of the add-on that has not removed it yet
  add: &flux-source |
    apiVersion: source.toolkit.fluxcd.io/v1beta2
    kind: OCIRepository
    metadata: {name: charts, namespace: widgets}
  args: --addon-version flux=2.6
  level: warning
  at: "OCIRepository: v1beta2"
  says: is deprecated since flux 2.6
- name: a release of the add-on from before the deprecation
  add: *flux-source
  args: --addon-version flux=2.5
  level: quiet
- name: the target of a patch, which still matches
  add: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: shop, namespace: widgets}
    spec:
      patches:
      - target: {group: batch, version: v1beta1, kind: CronJob}
        patch: '- {op: add, path: /spec/suspend, value: true}'
  args: --kubernetes-version 1.24
  level: note
  at: "Kustomization: version: v1beta1"
- name: a policy that watches for a deprecated version
  add: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: old-jobs}
    spec:
      rules:
      - name: old-jobs
        match: {resources: {kinds: [batch/v1beta1/CronJob]}}
  args: --kubernetes-version 1.24
  level: quiet
