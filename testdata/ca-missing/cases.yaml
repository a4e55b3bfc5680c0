- name: no caBundle and no annotation
  callers: [admission, conversion, extension, admission-v1beta1, conversion-v1beta1]
  edit: |
    Caller: annotations: =>
  level: error
  at: |
    Caller: Config:
    Certificate: name: widgets-serving-cert
- name: an APIService with neither
  with: [api-service]
  edit: |
    APIService: annotations: =>
  level: error
  at: |
    APIService: spec:
    Certificate: name: widgets-serving-cert
- name: the service CA issues the certificate and nothing injects it
  with: [admission, service-ca]
  edit: |
    Webhooks: annotations: =>
  level: error
  at: |
    Webhooks: clientConfig:
    Service: name: widgets-webhook
  says: inject-cabundle
- name: the right to patch only lowers it where cert-manager issues the certificate
  with: [admission, may-patch-callers]
  edit: |
    Webhooks: annotations: =>
  level: warning
  at: "Webhooks: clientConfig:"
- name: the controller may only read the configuration
  with: [admission, self-injecting]
  edit: |
    ClusterRole: [get, patch] => [get]
  level: error
  at: "Webhooks: clientConfig:"
- name: the right is for another configuration
  with: [admission, self-injecting]
  edit: |
    ClusterRole: verbs: [get, patch] ++ resourceNames: [gadgets-validation]
  level: error
  at: "Webhooks: clientConfig:"
- name: a RoleBinding gives no right to a cluster-wide object
  with: [admission, self-injecting]
  edit: |
    ClusterRoleBinding: name: ++ namespace: widgets
    ClusterRoleBinding: kind: ClusterRoleBinding => kind: RoleBinding
  level: error
  at: "Webhooks: clientConfig:"
- name: the right names this configuration
  with: [admission, self-injecting]
  edit: |
    ClusterRole: verbs: [get, patch] ++ resourceNames: [widgets-validation]
  level: quiet
- name: the right comes by wildcards
  with: [self-injecting]
  edit: |
    ClusterRole: rules: => rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]
  level: quiet
- name: the right comes by an aggregated role
  with: [self-injecting]
  add: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: all}
    aggregationRule:
      clusterRoleSelectors: [{matchLabels: {part: widgets}}]
  edit: |
    ClusterRole/widgets-manager: name: ++ labels: {part: widgets}
    ClusterRoleBinding: roleRef: => roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: all}
  level: quiet
- name: the account is named by the old key
  with: [self-injecting]
  edit: |
    Deployment: serviceAccountName => serviceAccount
  level: quiet
- name: a Job patches the CA in
  with: [self-injecting, job]
  edit: |
    Deployment: serviceAccountName: =>
  level: quiet
- name: an APIService that skips verification
  with: [api-service]
  edit: |
    APIService: annotations: =>
    APIService: service: ++ insecureSkipTLSVerify: true
  level: quiet
- name: in a dump, the CA may be yet to come
  with: [admission, dump]
  edit: |
    Webhooks: annotations: =>
    Webhooks: caBundle: =>
  level: warning
  at: "Webhooks: clientConfig:"
- name: the Job is told to patch another configuration
  with: [certificate-job]
  edit: |
    Job: =widgets-validation => =validation
  level: warning
  at: |
    Job: --webhook-name
    Webhooks: name: widgets-validation
- name: an annotation asks an injector that we do not know
  edit: |
    Caller: cert-manager.io/inject-ca-from => certificates.example.org/inject-ca-bundle
  level: quiet
- name: in a dump, the injector has not done its work
  with: [admission, dump]
  edit: |
    Webhooks: caBundle: =>
  level: warning
  at: |
    Webhooks: inject-ca-from
    Webhooks: clientConfig:
- name: the role is bound to the account in another namespace
  with: [admission, self-injecting]
  edit: |
    ClusterRoleBinding: namespace: widgets => namespace: system
  level: error
  at: |
    Webhooks: clientConfig:
    ClusterRole: validatingwebhookconfigurations
    ClusterRoleBinding: namespace: system
- name: OpenShift's service CA in an OLM bundle
  base: olm
  args: --namespace widgets
  files:
    manifests/service.yaml: |
      apiVersion: v1
      kind: Service
      metadata:
        name: widgets-webhook
        annotations: {service.beta.openshift.io/serving-cert-secret-name: widgets-tls}
      spec:
        selector: {app: widgets}
        ports: [{port: 443, targetPort: 9443}]
  edit: |
    CSV: webhookdefinitions: =>
    CSV: containers: ^^ volumes: [{name: tls, secret: {secretName: widgets-tls}}]
    CSV: image: ++ volumeMounts: [{name: tls, mountPath: /tmp/k8s-webhook-server/serving-certs}]
    CRD: name: widgets.example.com ++ annotations: {service.beta.openshift.io/inject-cabundle: "true"}
  level: quiet
- name: certgen is told to skip this kind
  with: [certgen]
  edit: |
    Job/patch: --patch-mutating=false => --patch-validating=false
  level: error
  at: |
    Job/patch: --patch-validating
    Webhooks: name: widgets-validation
- name: certgen is told another name
  with: [certgen]
  edit: |
    Job/patch: =widgets-validation => =validation
  level: error
  at: |
    Job/patch: --webhook-name
    Webhooks: name: widgets-validation
- name: certgen creates and never patches
  with: [certgen]
  drop: [Job/patch]
  level: error
  at: |
    Job/create: --secret-name
  says: add a Job
- name: another Job than certgen may write the CA
  with: [certgen, job]
  drop: [Job/patch]
  level: quiet
- name: another Deployment may write the CA
  with: [certgen, dashboard]
  drop: [Job/patch]
  edit: |
    Deployment/dashboard: containers: ^^ serviceAccountName: widgets-controller
  level: warning
  at: |
    Job/create: --secret-name
    Deployment/dashboard: name: dashboard
- name: certgen gets the name from a variable
  with: [certgen]
  edit: |
    Job/patch: =widgets-validation => =$(NAME)
  level: quiet
