- name: no selector
  callers: all
  edit: |
    Service: selector: =>
  level: error
  at: |
    Service: spec:
    Deployment: labels:
- name: a controller may write the endpoints
  with: [may-create]
  edit: |
    Service: selector: =>
  level: warning
  at: "Service: spec:"
- name: the bundle has an EndpointSlice for it
  add: |
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: outside
      namespace: widgets
      labels: {kubernetes.io/service-name: widgets-webhook}
    addressType: IPv4
    endpoints: [{addresses: [192.0.2.1]}]
  edit: |
    Service: selector: =>
  level: quiet
