- name: a name of two parts
  callers: [admission, admission-v1beta1]
  edit: |
    Webhooks: validate.widgets.example.com => widgets.io
  level: error
  at: "Webhooks: name: widgets.io"
- name: a timeout above 30 seconds
  edit: |
    Webhooks: failurePolicy: ++ timeoutSeconds: 60
  level: error
  at: "Webhooks: timeoutSeconds"
- name: no sideEffects
  edit: |
    Webhooks: sideEffects: =>
  level: error
  at: "Webhooks: name: validate"
- name: sideEffects that only v1beta1 allows
  edit: |
    Webhooks: sideEffects: => sideEffects: Unknown
  level: error
  at: "Webhooks: sideEffects"
- name: the same in v1beta1
  with: [admission-v1beta1]
  edit: |
    Webhooks: failurePolicy: ++ sideEffects: Unknown
  level: quiet
- name: a policy in lower case
  edit: |
    Webhooks: Fail => fail
  level: error
  at: "Webhooks: failurePolicy"
- name: an operation that does not exist
  edit: |
    Webhooks: UPDATE => PATCH
  level: error
  at: "Webhooks: operations"
- name: a wildcard beside what it covers
  edit: |
    Webhooks: UPDATE => "*"
  level: error
  at: "Webhooks: operations"
- name: a selector's operator with values that it does not take
  with: [pod-guard]
  edit: |
    Webhooks: NotIn => DoesNotExist
  level: error
  at: "Webhooks: matchExpressions"
