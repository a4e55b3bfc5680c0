- name: apiVersion in lower case
  edit: |
    Service: apiVersion => apiversion
  level: error
  at: "Service: apiversion"
- name: no name
  add: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: widgets}
  level: error
  at: "ConfigMap: metadata:"
- name: a generated name
  with: [job]
  edit: |
    Job: name: => generateName: setup-
  level: quiet
- name: a Service without a name is not also missing
  edit: |
    Service: name: =>
  level: error
  at: "Service: metadata:"
- name: nor is the Secret of an unread Certificate
  edit: |
    Certificate: apiVersion => apiversion
  level: error
  at: "Certificate: apiversion"
- name: OLM installs a Service by its kind alone
  base: olm
  add: |
    kind: Service
    metadata: {name: metrics}
    spec: {selector: {app: widgets}, ports: [{port: 8080}]}
  level: quiet
- name: OLM reads the apiVersion of a CSV in any case
  base: olm
  edit: |
    CSV: apiVersion: operators => ApiVersion: operators
  level: quiet
- name: OLM needs the apiVersion of a CRD
  base: olm
  edit: |
    CRD: apiVersion: =>
  level: error
  at: "CRD: kind: CustomResourceDefinition"
- name: an item of a typed list that has a kind does not get the list's version
  add: |
    apiVersion: v1
    kind: ConfigMapList
    items:
      - {kind: ConfigMap, metadata: {name: settings, namespace: widgets}}
  level: error
  at: "ConfigMapList: name: settings"
- name: one that has neither gets both
  add: |
    apiVersion: v1
    kind: ConfigMapList
    items:
      - {metadata: {name: settings, namespace: widgets}}
  level: quiet
