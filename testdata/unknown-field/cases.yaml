- name: a misspelt targetPort
  edit: |
    Service: targetPort => targetport
  level: error
  at: "Service: targetport"
- name: a misspelt field of the caller
  callers: all
  edit: |
    Caller: namespace: widgets => namepsace: widgets
  level: error
  at: "Caller: namepsace"
- name: a misspelt dnsNames
  edit: |
    Certificate: dnsNames => dnsName
  level: error
  at: "Certificate: dnsName:"
- name: a field that a newer Kubernetes may have
  edit: |
    Webhooks: sideEffects: ++ retries: 3
  level: warning
  at: "Webhooks: retries"
