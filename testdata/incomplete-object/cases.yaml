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
