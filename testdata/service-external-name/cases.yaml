- name: the server is outside the cluster
  with: [admission]
  edit: |
    Service: spec: => spec:\n  type: ExternalName\n  externalName: hooks.example.com
  level: note
  at: |
    Service: type: ExternalName
    Webhooks: name: widgets-webhook
- name: a Service of another type stays in the cluster
  edit: |
    Service: selector: ^^ type: NodePort
  level: quiet
