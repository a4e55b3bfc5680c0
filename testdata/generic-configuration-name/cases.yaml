- name: the scaffold's name
  edit: |
    Webhooks: name: widgets-validation => name: validating-webhook-configuration
  level: note
  at: |
    Webhooks: name: validating-webhook-configuration
- name: the name has a prefix
  edit: |
    Webhooks: name: widgets-validation => name: widgets-validating-webhook-configuration
  level: quiet
- name: a base that is still in the scaffold's namespace
  edit: |
    Webhooks: name: widgets-validation => name: validating-webhook-configuration
    *: namespace: widgets => namespace: system
    Caller: widgets/ => system/
    Certificate: .widgets.svc => .system.svc
  level: quiet
