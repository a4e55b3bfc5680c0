- name: a url with the name of a Service
  callers: [admission, conversion]
  edit: |
    Caller: service: => url: https://widgets-webhook.widgets.svc/hook
  level: warning
  at: |
    Caller: url:
    Service: name: widgets-webhook
- name: a public url needs no CA
  with: [admission]
  edit: |
    Caller: service: => url: https://hooks.example.com:8443/hook
    Caller: annotations: =>
  level: quiet
- name: such a name resolves for Cluster API
  with: [extension]
  edit: |
    Caller: service: => url: https://widgets-webhook.widgets.svc
  level: quiet
