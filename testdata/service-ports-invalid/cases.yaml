- name: a second port is added and the first has no name
  callers: all
  edit: |
    Service: - port: 443 ++ - {name: metrics, port: 8080}
  fix:
    edit: |
      Service: targetPort: ++ name: webhook
  level: error
  at: |
    Service: port: 443
    Caller: name: widgets-webhook
- name: two ports share a name
  edit: |
    Service: targetPort: ++ name: https
    Service: - port: 443 ++ - {name: https, port: 8443}
  level: error
  at: "Service: port: 8443"
- name: two definitions in a CSV send one port to two targets
  base: olm
  edit: |
    CSV: targetPort: =>
  level: error
  at: "CSV: containerPort: 443"
- name: one number for TCP and UDP
  edit: |
    Service: targetPort: ++ name: https
    Service: - port: 443 ++ - {name: quic, port: 443, protocol: UDP}
  level: quiet
