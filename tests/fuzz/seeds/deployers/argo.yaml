apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: a, namespace: b}
spec:
  goTemplate: true
  generators:
  - matrix:
      generators:
      - list: {elements: [{a: apps, b: {c: [1]}}], template: {metadata: {name: x}}}
      - git: {directories: [{path: "*"}, {path: x, exclude: true}], files: [{path: "{{.a}}/**/*.yaml"}]}
  template:
    metadata: {name: "{{ index .path.segments 0 }}-{{.b.c.0}}"}
    spec:
      destination: {name: in-cluster, namespace: a}
      sources:
      - {path: "{{.path.path}}", directory: {recurse: true, include: "{*.yaml,a/*}"}, kustomize: {commonLabels: {a: b}}}
      - {repoURL: a.example.com, chart: a, helm: {values: "a: b", valueFiles: [$r/a], parameters: [{name: a.b, value: "1"}]}}
      - {ref: r}
