- name: the caBundle is of another CA
  callers: all
  with: [inline-ca]
  edit: |
    Caller: %CA% => %OTHER_CA%
  level: error
  at: |
    Caller: caBundle:
    Secret: tls.crt:
- name: the right to patch excuses no wrong CA
  with: [admission, inline-ca, may-patch-callers]
  edit: |
    Caller: %CA% => %OTHER_CA%
  level: error
  at: "Caller: caBundle:"
- name: the CA is injected from another Certificate
  callers: [admission, conversion, api-service]
  with: [second-certificate]
  edit: |
    Caller: widgets/widgets-serving-cert => widgets/metrics
  fix: undo
  level: error
  at: |
    Caller: widgets/metrics
    Certificate: name: widgets-serving-cert
- name: the service CA is injected while cert-manager issues
  with: [admission]
  edit: |
    Caller: cert-manager.io/inject-ca-from: => service.beta.openshift.io/inject-cabundle: "true"
  level: error
  at: |
    Caller: inject-cabundle
    Certificate: name: widgets-serving-cert
- name: the Secret's ca.crt did not sign its tls.crt
  with: [admission, ca-from-secret]
  edit: |
    Secret: %CA% => %OTHER_CA%
  level: error
  at: |
    Caller: inject-ca-from-secret
    Secret: tls.crt:
- name: the intermediate is neither served nor trusted
  with: [admission, inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_OF_INTERMEDIATE%
  level: error
  at: "Caller: caBundle:"
- name: the intermediate is served
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_WITH_INTERMEDIATE%
  level: quiet
- name: the intermediate is trusted
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_OF_INTERMEDIATE%
    Caller: %CA% => %INTERMEDIATE_CA%
  level: quiet
- name: the leaf itself is trusted
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %SELF_SIGNED_LEAF%
    Caller: %CA% => %SELF_SIGNED_LEAF%
  level: quiet
- name: the CA is injected from the root of the chain
  with: [ca-issuer]
  edit: |
    Caller: widgets/widgets-serving-cert => widgets/widgets-root
  level: quiet
- name: the pod mounts two serving Secrets
  with: [second-certificate]
  edit: |
    Deployment: --webhook-cert-path=/certs => --verbose
    Deployment: - name: certs ^^ - {name: metrics, mountPath: /metrics}
    Deployment: volumes: => volumes: [{name: metrics, secret: {secretName: metrics-tls}}, {name: certs, secret: {secretName: widgets-tls}}]
  level: quiet
- name: a second certificate is mounted inside the server's folder
  add: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: other, namespace: widgets}
    spec:
      secretName: other-tls
      dnsNames: [widgets-webhook.widgets.svc]
      issuerRef: {name: widgets-selfsigned}
  edit: |
    Deployment: volumes: => volumes: [{name: other, secret: {secretName: other-tls}}, {name: certs, secret: {secretName: widgets-tls}}]
    Deployment: args: => args: [--cert-dir=/certs]
    Deployment: volumeMounts: => volumeMounts: [{name: other, mountPath: /certs}, {name: certs, mountPath: /certs/inner}]
  level: quiet
- name: both controllers inject, and the pods serve cert-manager's certificate
  with: [admission]
  edit: |
    Caller: cert-manager.io/inject ++ service.beta.openshift.io/inject-cabundle: "true"
  level: quiet
- name: both controllers inject, and the pods serve the service CA's certificate
  with: [admission]
  edit: |
    Caller: cert-manager.io/inject ++ service.beta.openshift.io/inject-cabundle: "true"
    Certificate: widgets-tls => other-tls
    Service: namespace: ++ annotations: {service.beta.openshift.io/serving-cert-secret-name: widgets-tls}
  level: quiet
- name: certgen patches in the CA of another Secret
  with: [certgen]
  edit: |
    Job/patch: =widgets-tls => =metrics
    Job/create: containers: ^^ initContainers: [{name: more, image: a, args: [create, --host=metrics, --namespace=widgets, --secret-name=metrics]}]
  level: error
  at: |
    Job/patch: --secret-name
    Deployment: secretName
