- name: a commonName of more than 64 bytes
  edit: |
    Certificate: secretName: ++ commonName: widgets-controller-manager-webhook.widgets-system.svc.cluster.local
  level: error
  at: "Certificate: commonName:"
- name: a duration in days
  edit: |
    Certificate: secretName: ++ duration: 90d
  level: error
  at: "Certificate: duration:"
- name: renewal before it is issued
  edit: |
    Certificate: secretName: ++ duration: 24h\nrenewBefore: 360h
  level: error
  at: "Certificate: renewBefore:"
- name: a key size that the algorithm lacks
  edit: |
    Certificate: secretName: ++ privateKey: {algorithm: ECDSA, size: 2048}
  level: error
  at: "Certificate: privateKey:"
- name: no secretName
  edit: |
    Certificate: secretName: =>
  level: error
  at: "Certificate: spec:"
- name: no name at all
  edit: |
    Certificate: dnsNames: =>
  level: error
  at: "Certificate: spec:"
- name: durations as Go prints them
  edit: |
    Certificate: secretName: ++ duration: 8760h0m0s\nrenewBefore: 1.5h
  level: quiet
