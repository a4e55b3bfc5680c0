- name: another install has the CRD with other versions
  drop: [CRD]
  files:
    .hooklint.yaml: &cluster |
      version: 1
      clusters:
        - name: production
          paths: [platform, shop]
    platform/kustomization.yaml: &list "resources: [gadgets.yaml]\n"
    platform/gadgets.yaml: &first |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: gadgets.example.com}
      spec:
        group: example.com
        names: {kind: Gadget, plural: gadgets}
        scope: Namespaced
        versions:
          - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
    shop/gadgets.yaml: *first
  edit: |
    shop/gadgets.yaml: name: v1, => name: v2,
  level: warning
  at: |
    shop/gadgets.yaml: versions:
    platform/gadgets.yaml: versions:
  says: is also installed by platform
- name: only the schemas differ
  drop: [CRD]
  files: &files
    .hooklint.yaml: *cluster
    platform/kustomization.yaml: *list
    platform/gadgets.yaml: *first
    shop/gadgets.yaml: *first
  edit: |
    shop/gadgets.yaml: {type: object} => {type: object, properties: {size: {type: integer}}}
  level: note
  at: "shop/gadgets.yaml: name: v1,"
- name: the two are equal but for a description
  drop: [CRD]
  files: *files
  edit: |
    shop/gadgets.yaml: {type: object} => {type: object, description: A gadget.}
  level: quiet
- name: they are in two clusters
  drop: [CRD]
  files: *files
  edit: |
    shop/gadgets.yaml: name: v1, => name: v2,
    .hooklint.yaml: paths: [platform, shop] => paths: [platform]\n  - {name: staging, paths: [shop]}
  level: quiet
