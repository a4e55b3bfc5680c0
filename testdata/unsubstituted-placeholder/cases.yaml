- name: a kustomize variable as the Service's name
  callers: all
  edit: |
    Caller: name: widgets-webhook => name: $(SERVICE_NAME)
  level: error
  at: "Caller: $(SERVICE_NAME)"
- name: in the inject annotation
  with: [admission]
  edit: |
    Webhooks: widgets/widgets-serving-cert => CERTIFICATE_NAMESPACE/CERTIFICATE_NAME
  level: error
  at: "Webhooks: CERTIFICATE_NAME"
- name: in dnsNames
  edit: |
    Certificate: widgets-webhook.widgets.svc => SERVICE_NAME.SERVICE_NAMESPACE.svc
  level: error
  at: "Certificate: SERVICE_NAME"
- name: a later step fills in a shell variable
  edit: |
    Caller: namespace: widgets => namespace: ${NAMESPACE}
  level: quiet
- name: a variable with a default reads as the default
  edit: |
    Caller: namespace: widgets => namespace: ${NAMESPACE:=widgets}
  level: quiet
