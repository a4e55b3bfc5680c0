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
- name: durations in small units, with a sign and a bare fraction
  edit: |
    Certificate: secretName: ++ duration: +7200000ms\nrenewBefore: .5h
  level: quiet
- name: a duration just below an hour
  edit: |
    Certificate: secretName: ++ duration: 3599999ms
  level: error
  at: "Certificate: duration:"
  says: at least 1h
- name: a duration with an exponent
  edit: |
    Certificate: secretName: ++ duration: 1e3h
  level: error
  at: "Certificate: duration:"
  says: must be a duration
- name: a duration that is too long for Go
  edit: |
    Certificate: secretName: ++ duration: 2562048h
  level: error
  at: "Certificate: duration:"
  says: must be a duration
- name: an empty duration
  edit: |
    Certificate: secretName: ++ duration: ""
  level: error
  at: "Certificate: duration:"
  says: must be a duration
- name: a duration that a later step fills in
  edit: |
    Certificate: secretName: ++ duration: ${LIFETIME}\nrenewBefore: 4000h
  level: quiet
- name: renewal before the default duration
  edit: |
    Certificate: secretName: ++ renewBefore: 2160h
  level: error
  at: "Certificate: renewBefore:"
  says: 2160h
- name: two ways to renew
  edit: |
    Certificate: secretName: ++ renewBeforePercentage: 30\nrenewBefore: 24h
  level: error
  at: "Certificate: renewBefore:"
  says: together with
- name: a percentage that leaves too little
  edit: |
    Certificate: secretName: ++ duration: 1h\nrenewBeforePercentage: 95
  level: error
  at: "Certificate: renewBeforePercentage:"
  says: leave at least 5m
- name: a percentage that leaves enough
  edit: |
    Certificate: secretName: ++ duration: 1h\nrenewBeforePercentage: 90
  level: quiet
- name: an algorithm in lower case
  edit: |
    Certificate: secretName: ++ privateKey: {algorithm: rsa}
  level: error
  at: "Certificate: privateKey:"
  says: write "RSA"
- name: an unknown encoding
  edit: |
    Certificate: secretName: ++ privateKey: {encoding: PEM}
  level: error
  at: "Certificate: privateKey:"
  says: PKCS1, PKCS8
- name: an unknown rotation policy
  edit: |
    Certificate: secretName: ++ privateKey: {rotationPolicy: Daily}
  level: error
  at: "Certificate: privateKey:"
  says: Never, Always
- name: a short RSA key
  edit: |
    Certificate: secretName: ++ privateKey: {size: 1024}
  level: error
  at: "Certificate: privateKey:"
  says: between 2048 and 8192
- name: Ed25519 ignores the size
  edit: |
    Certificate: secretName: ++ privateKey: {algorithm: Ed25519, size: 1}\nsignatureAlgorithm: PureEd25519
  level: quiet
- name: a signature for another kind of key
  edit: |
    Certificate: secretName: ++ signatureAlgorithm: ECDSAWithSHA256
  level: error
  at: "Certificate: signatureAlgorithm:"
  says: is not valid for an RSA key
- name: a usage as OpenSSL writes it
  edit: |
    Certificate: secretName: ++ usages: [serverAuth]
  level: error
  at: "Certificate: usages:"
  says: write "server auth"
- name: an unknown usage beside that of a client
  edit: |
    Certificate: secretName: ++ usages: [client auth, web]
  level: error
  at: "Certificate: usages:"
  says: must be one of
- name: a host name among the addresses
  edit: |
    Certificate: secretName: ++ ipAddresses: [localhost]
  level: error
  at: "Certificate: ipAddresses:"
  says: IP address
- name: an address that an earlier step should have filled in
  edit: |
    Certificate: secretName: ++ ipAddresses: [SERVICE_IP]
  level: warning
  at: "Certificate: ipAddresses:"
  says: IP address
- name: an email address with a name
  edit: |
    Certificate: secretName: ++ emailAddresses: [Ops ops@example.com]
  level: error
  at: "Certificate: emailAddresses:"
  says: email address
- name: an identifier that is a word
  edit: |
    Certificate: secretName: ++ otherNames: [{oid: upn, utf8Value: a}]
  level: error
  at: "Certificate: otherNames:"
  says: numbers separated by dots
- name: a commonName beside a literal subject
  edit: |
    Certificate: secretName: ++ literalSubject: CN=widgets\ncommonName: widgets
  level: error
  at: "Certificate: commonName:"
  says: because literalSubject is set
- name: no revisions
  edit: |
    Certificate: secretName: ++ revisionHistoryLimit: 0
  level: error
  at: "Certificate: revisionHistoryLimit:"
  says: at least 1
- name: cert-manager's own annotation in the template
  edit: |
    Certificate: secretName: ++ secretTemplate: {annotations: {cert-manager.io/issuer-name: a}}
  level: error
  at: "Certificate: secretTemplate:"
  says: allow-direct-injection
- name: a bad label in the template
  edit: |
    Certificate: secretName: ++ secretTemplate: {labels: {team: a b}}
  level: error
  at: "Certificate: secretTemplate:"
  says: secretTemplate.labels
- name: name constraints without isCA
  edit: |
    Certificate: secretName: ++ nameConstraints: {permitted: {dnsDomains: [svc]}}
  level: error
  at: "Certificate: nameConstraints:"
  says: because isCA is not set
- name: name constraints that say nothing
  edit: |
    Certificate: secretName: ++ isCA: true\nnameConstraints: {critical: true}
  level: error
  at: "Certificate: nameConstraints:"
  says: permitted, excluded
- name: a range without its length
  edit: |
    Certificate: secretName: ++ isCA: true\nnameConstraints: {excluded: {ipRanges: [10.0.0.0]}}
  level: error
  at: "Certificate: nameConstraints:"
  says: CIDR range
- name: one output format twice
  edit: |
    Certificate: secretName: ++ additionalOutputFormats: [{type: DER}, {type: DER}]
  level: error
  at: "Certificate: additionalOutputFormats:"
  says: same type twice
- name: a keystore without a password
  edit: |
    Certificate: secretName: ++ keystores: {jks: {create: true}}
  level: error
  at: "Certificate: keystores:"
  says: password, passwordSecretRef
- name: windows for a renewal that is off
  edit: |
    Certificate: secretName: ++ renewal: {policy: Disabled, windows: [{cron: 0 2 * * *, windowDuration: 2h}]}
  level: error
  at: "Certificate: renewal:"
  says: because policy is Disabled
- name: the kind of an external issuer without its group
  edit: |
    Certificate: kind: Issuer => kind: Authority
  level: error
  at: "Certificate: kind: Authority"
- name: many optional fields, all valid
  edit: |
    Certificate: secretName: ++ usages: [digital signature, key encipherment, server auth, s/mime]
    Certificate: secretName: ++ ipAddresses: [127.0.0.1, "::1"]\nemailAddresses: [a+b@example.com]
    Certificate: secretName: ++ privateKey: {algorithm: ECDSA, size: 521, encoding: PKCS8, rotationPolicy: Always}
    Certificate: secretName: ++ keystores: {pkcs12: {create: false, passwordSecretRef: {name: store, key: word}}}
    Certificate: secretName: ++ secretTemplate: {annotations: {cert-manager.io/allow-direct-injection: "true"}}
    Certificate: secretName: ++ otherNames: [{oid: 1.3.6.1, utf8Value: a}]\nrevisionHistoryLimit: 1
  level: quiet
