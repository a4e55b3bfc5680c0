- name: two Certificates
  with: [second-certificate]
  edit: |
    Certificate: metrics-tls => widgets-tls
  level: error
  at: |
    Certificate/metrics: secretName:
    Certificate/widgets-serving-cert: secretName:
- name: a Certificate and the service CA
  edit: |
    Service: namespace: ++ annotations: {service.beta.openshift.io/serving-cert-secret-name: widgets-tls}
  level: error
  at: |
    Service: serving-cert-secret-name
    Certificate: secretName:
- name: the same name in another namespace
  with: [second-certificate]
  edit: |
    Certificate/metrics: metrics-tls => widgets-tls
    Certificate/metrics: namespace: widgets => namespace: monitoring
  level: quiet
