- name: a quoted port
  callers: all
  edit: |
    Caller: namespace: ++ port: "443"
  level: error
  at: 'Caller: port: "443"'
- name: a quoted targetPort
  edit: |
    Service: 9443 => "9443"
  level: error
  at: "Service: targetPort"
- name: an annotation that is a boolean
  with: [admission, service-ca]
  edit: |
    Webhooks: "true" => true
  level: error
  at: "Webhooks: inject-cabundle"
