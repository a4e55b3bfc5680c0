- name: a quoted port
  callers: all
  edit: |
    Caller: namespace: ++ port: "443"
  fix:
    edit: |
      Caller: "443" => 443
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
- name: a quoted port of a probe
  with: [probes]
  edit: |
    Deployment: port: health => port: "8081"
  level: error
  at: 'Deployment: port: "8081"'
- name: quantities as a number and as text
  edit: |
    Deployment: image: ++ resources: {limits: {cpu: 0.5, memory: 64Mi}}
  level: quiet
