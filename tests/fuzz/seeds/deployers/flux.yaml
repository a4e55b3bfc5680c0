apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: a, namespace: b}
spec:
  path: ./inner
  targetNamespace: ${A:=${B:-c}}$${D}
  sourceRef: {kind: ExternalArtifact, name: a}
  components: [../clusters]
  patches:
  - patch: |
      a: b
      c: d
  postBuild: {substitute: {A: ""}, substituteFrom: [{kind: ConfigMap, name: a}]}
---
apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {name: a, namespace: b}
spec:
  sources: [{alias: git, kind: GitRepository, name: flux-system}]
  artifacts: [{name: a, copy: [{from: "@git/apps/**", to: "@artifact/inner/"}]}]
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a, namespace: b}
spec:
  chart: {spec: {chart: apps, sourceRef: {kind: GitRepository, name: flux-system}}}
  values: {a: [1, {b: true}]}
  valuesFrom: [{kind: ConfigMap, name: a}, {kind: ConfigMap, name: a, valuesKey: B, targetPath: a.b}]
  postRenderers: [{kustomize: {images: [{name: a}]}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: a, namespace: b}
data: {B: "'1'", values.yaml: "a: b"}
