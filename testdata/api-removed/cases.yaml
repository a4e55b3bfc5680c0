- name: a built-in version
  add: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: widgets, namespace: widgets}
  fix:
    edit: |
      PodDisruptionBudget: policy/v1beta1 => policy/v1
  level: error
  at: "PodDisruptionBudget: policy/v1beta1"
  says: move to policy/v1
- name: a target newer than the tables
  with: [admission]
  edit: |
    ClusterRole: k8s.io/v1 => k8s.io/v1beta1
  args: --kubernetes-version 1.99
  level: error
  at: "ClusterRole: v1beta1"
- name: the OpenShift release that dropped it
  with: [admission]
  edit: |
    Webhooks: k8s.io/v1 => k8s.io/v1beta1
  args: --openshift-version 4.9
  level: error
  at: "Webhooks: v1beta1"
- name: an owner reference
  edit: |
    Service: namespace: ++ ownerReferences: [{apiVersion: apps/v1beta2, kind: Deployment, name: widgets-controller}]
  level: error
  at: "Service: apps/v1beta2"
- name: an autoscaler's target
  add: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: widgets, namespace: widgets}
    spec:
      maxReplicas: 3
      scaleTargetRef: {apiVersion: extensions/v1beta1, kind: Deployment, name: widgets-controller}
  level: error
  at: "HorizontalPodAutoscaler: scaleTargetRef"
- name: a version of cert-manager that runs on no current cluster
  edit: |
    Certificate: cert-manager.io/v1 => cert-manager.io/v1alpha2
  level: error
  at: "Certificate: v1alpha2"
- name: an old release of an add-on may still serve it
  add: |
    apiVersion: kueue.x-k8s.io/v1alpha2
    kind: ClusterQueue
    metadata: {name: main}
  level: warning
  at: "ClusterQueue: v1alpha2"
- name: a manifest fenced in Markdown
  files:
    README.md: |
      Keep one pod up:

      ```yaml
      apiVersion: policy/v1beta1
      kind: PodDisruptionBudget
      metadata: {name: widgets}
      ```
  level: warning
  at: "README.md: policy/v1beta1"
- name: a fenced example is not linked into the bundle
  files:
    README.md: |
      ```yaml
      apiVersion: v1
      kind: Service
      metadata: {name: widgets-webhook, namespace: widgets}
      spec: {clusterIP: None}
      ```
  level: quiet
- name: an API that a CSV needs
  base: olm
  edit: |
    CSV: displayName: ++ nativeAPIs: [{group: batch, version: v1beta1, kind: CronJob}]
  level: warning
  at: "CSV: nativeAPIs"
- name: an object in a dump
  add: |
    apiVersion: policy/v1beta1
    kind: PodDisruptionBudget
    metadata: {name: widgets, uid: 1b4e28ba-2fa1-11d2-883f-0016d3cca427, resourceVersion: "1"}
  with: [dump]
  level: note
  at: "PodDisruptionBudget: policy/v1beta1"
- name: the release of the add-on that dropped it
  add: &external-secret |
    apiVersion: external-secrets.io/v1beta1
    kind: ExternalSecret
    metadata: {name: token, namespace: widgets}
  args: --addon-version external-secrets=0.17
  level: error
  at: "ExternalSecret: v1beta1"
  says: was removed in external-secrets 0.17
- name: a release of the add-on that still serves it
  add: *external-secret
  args: --addon-version external-secrets=v0.9.20
  level: quiet
- name: the release of another add-on
  add: *external-secret
  args: --addon-version flux=2.0
  level: warning
  at: "ExternalSecret: v1beta1"
- name: a group that Traefik renamed
  add: |
    apiVersion: traefik.containo.us/v1alpha1
    kind: IngressRoute
    metadata: {name: web, namespace: widgets}
  args: --addon-version traefik=3.0
  level: error
  at: "IngressRoute: containo"
  says: move to traefik.io/v1alpha1 IngressRoute
- name: an object in the values of a release
  add: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: shop, namespace: widgets}
    spec:
      values:
        extraObjects:
        - apiVersion: batch/v1beta1
          kind: CronJob
          metadata: {name: nightly}
  level: warning
  at: "HelmRelease: batch/v1beta1"
- name: values that are switched off
  add: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: shop, namespace: widgets}
    spec:
      values:
        budget: {enabled: false, apiVersion: policy/v1beta1, kind: PodDisruptionBudget}
  level: quiet
- name: the target of a patch
  add: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: shop, namespace: widgets}
    spec:
      postRenderers:
      - kustomize:
          patches:
          - target: {group: batch, version: v1beta1, kind: CronJob}
            patch: '- {op: add, path: /spec/suspend, value: true}'
  level: warning
  at: "HelmRelease: version: v1beta1"
- name: a patch that repairs an old chart
  add: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: shop, namespace: widgets}
    spec:
      postRenderers:
      - kustomize:
          patches:
          - target: {group: batch, version: v1beta1, kind: CronJob}
            patch: '- {op: replace, path: /apiVersion, value: batch/v1}'
  level: note
  at: "HelmRelease: version: v1beta1"
- name: a kind in the rule of a policy
  add: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: jobs}
    spec:
      rules:
      - name: jobs
        match: {any: [{resources: {kinds: [Job, batch/v1beta1/CronJob]}}]}
  level: warning
  at: "ClusterPolicy: batch/v1beta1/CronJob"
- name: a policy for old and new clusters
  add: |
    apiVersion: kyverno.io/v1
    kind: ClusterPolicy
    metadata: {name: jobs}
    spec:
      rules:
      - name: jobs
        match: {resources: {kinds: [batch/v1beta1/CronJob, batch/v1/CronJob]}}
  level: note
  at: "ClusterPolicy: batch/v1beta1/CronJob"
