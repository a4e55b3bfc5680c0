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
- name: a field that is newer than the table, for a newer target
  edit: |
    Deployment: serviceAccountName: ++ futureGroup: {name: widgets}
  args: --kubernetes-version 1.36
  level: note
  at: "Deployment: futureGroup"
- name: the same, for a target that the table covers
  edit: |
    Deployment: serviceAccountName: ++ futureGroup: {name: widgets}
  args: --kubernetes-version 1.34
  level: warning
  at: "Deployment: futureGroup"
- name: fields that are seldom written
  edit: |
    Deployment: serviceAccountName: ++ hostUsers: false\nsetHostnameAsFQDN: false
    Service: selector: ++ trafficDistribution: PreferClose
  level: quiet
