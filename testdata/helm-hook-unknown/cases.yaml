- name: a template has Helm 2's hook for CRDs
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: gadgets
      version: 1.0.0
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
    chart/templates/crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: gadgets.example.com
        annotations:
          "helm.sh/hook": crd-install
      spec:
        group: example.com
        names: {kind: Gadget, plural: gadgets}
        scope: Namespaced
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  fix:
    drop: [chart/templates/crd.yaml]
    files:
      chart/crds/crd.yaml: |
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: gadgets.example.com}
        spec:
          group: example.com
          names: {kind: Gadget, plural: gadgets}
          scope: Namespaced
          versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  level: warning
  at: "chart/templates/crd.yaml: crd-install"
  says: crds/
- name: one of two events is misspelt
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: gadgets
      version: 1.0.0
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
    chart/templates/crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: gadgets.example.com
        annotations:
          "helm.sh/hook": "pre-install, pre-upgrad" # first
      spec:
        group: example.com
        names: {kind: Gadget, plural: gadgets}
        scope: Namespaced
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  level: warning
  at: "chart/templates/crd.yaml: pre-upgrad"
  says: '"pre-upgrad" is not a Helm hook'
- name: Helm reads events in any case
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: gadgets
      version: 1.0.0
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
    chart/templates/crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: gadgets.example.com
        annotations:
          "helm.sh/hook": Pre-Install, pre-upgrade
      spec:
        group: example.com
        names: {kind: Gadget, plural: gadgets}
        scope: Namespaced
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  level: quiet
- name: the CRD is in crds too
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: gadgets
      version: 1.0.0
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
    chart/templates/crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: gadgets.example.com
        annotations:
          "helm.sh/hook": crd-install
      spec:
        group: example.com
        names: {kind: Gadget, plural: gadgets}
        scope: Namespaced
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
    chart/crds/crd.yaml: |
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: gadgets.example.com
        annotations:
          "helm.sh/hook": crd-install
      spec:
        group: example.com
        names: {kind: Gadget, plural: gadgets}
        scope: Namespaced
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  level: quiet
- name: the template is switched off
  files:
    chart/Chart.yaml: |
      apiVersion: v2
      name: gadgets
      version: 1.0.0
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings}
    chart/templates/crd.yaml: |
      {{- if .Values.helm2 }}
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: gadgets.example.com
        annotations:
          "helm.sh/hook": crd-install
      spec:
        group: example.com
        names: {kind: Gadget, plural: gadgets}
        scope: Namespaced
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
      {{- end }}
  level: quiet
- name: Helm 2 has rendered the hook
  with: [conversion, helm]
  edit: |
    CRD: cert-manager.io/inject-ca-from ++ helm.sh/hook: crd-install
  level: warning
  at: "CRD: crd-install"
- name: kubectl ignores the hook
  with: [conversion]
  edit: |
    CRD: cert-manager.io/inject-ca-from ++ helm.sh/hook: crd-install
  level: quiet
