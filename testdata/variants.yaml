# Changes that leave an install working. Cases name them under `with` and `callers`.

# One caller each.
admission:
  drop: [CRD]
conversion:
  drop: [Webhooks]
api-service:
  drop: [Caller]
  add: |
    apiVersion: apiregistration.k8s.io/v1
    kind: APIService
    metadata:
      name: v1.stats.example.com
      annotations:
        cert-manager.io/inject-ca-from: widgets/widgets-serving-cert
    spec:
      group: stats.example.com
      version: v1
      groupPriorityMinimum: 100
      versionPriority: 100
      service:
        name: widgets-webhook
        namespace: widgets
  edit: |
    Deployment: --webhook-port= => --secure-port=
    Deployment: --webhook-cert-path=/certs => --tls-cert-file=/certs/tls.crt
extension:
  drop: [Caller]
  add: |
    apiVersion: runtime.cluster.x-k8s.io/v1beta2
    kind: ExtensionConfig
    metadata:
      name: widgets
      annotations:
        runtime.cluster.x-k8s.io/inject-ca-from-secret: widgets/widgets-tls
    spec:
      clientConfig:
        service:
          name: widgets-webhook
          namespace: widgets
admission-v1beta1:
  with: [admission]
  edit: |
    Webhooks: k8s.io/v1 => k8s.io/v1beta1
    Webhooks: admissionReviewVersions: =>
    Webhooks: sideEffects: =>
  args: --kubernetes-version 1.21 --disable api-deprecated
conversion-v1beta1:
  drop: [Caller]
  add: |
    apiVersion: apiextensions.k8s.io/v1beta1
    kind: CustomResourceDefinition
    metadata:
      name: widgets.example.com
      annotations:
        cert-manager.io/inject-ca-from: widgets/widgets-serving-cert
    spec:
      group: example.com
      names: {kind: Widget, plural: widgets}
      preserveUnknownFields: false
      validation:
        openAPIV3Schema: {type: object}
      versions:
        - {name: v1beta1, served: true, storage: false}
        - {name: v1, served: true, storage: true}
      conversion:
        strategy: Webhook
        webhookClientConfig:
          service:
            name: widgets-webhook
            namespace: widgets
  args: --kubernetes-version 1.21 --disable api-deprecated
one-version:
  with: [conversion]
  edit: |
    CRD: versions: => versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
pod-guard:
  with: [admission]
  edit: |
    Webhooks: [example.com] => [""]
    Webhooks: resources: => resources: [pods]
    Webhooks: rules: ++ namespaceSelector:\n  matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [widgets]}]

# Other sources of trust.
inline-ca:
  drop: [Certificate, Issuer]
  add: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: widgets-tls
      namespace: widgets
    data:
      tls.crt: "%LEAF%"
  edit: |
    Caller: annotations: =>
    Caller: service: ++ caBundle: "%CA%"
may-patch-callers:
  edit: |
    ClusterRole: - apiGroups: ++ - apiGroups: [admissionregistration.k8s.io, apiextensions.k8s.io]\n  resources: [validatingwebhookconfigurations, customresourcedefinitions]\n  verbs: [get, patch]
self-injecting:
  with: [may-patch-callers]
  drop: [Certificate, Issuer]
  edit: |
    Caller: annotations: =>
    Deployment: secret: => emptyDir: {}
service-ca:
  drop: [Certificate, Issuer]
  edit: |
    Caller: cert-manager.io/inject-ca-from: => service.beta.openshift.io/inject-cabundle: "true"
    Service: namespace: ++ annotations:\n  service.beta.openshift.io/serving-cert-secret-name: widgets-tls
ca-from-secret:
  with: [inline-ca]
  edit: |
    Caller: caBundle: =>
    Caller: name: ++ annotations:\n  cert-manager.io/inject-ca-from-secret: widgets/widgets-tls
    Secret: namespace: ++ annotations:\n  cert-manager.io/allow-direct-injection: "true"
    Secret: tls.crt: ++ ca.crt: "%CA%"
ca-issuer:
  add: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: widgets-root, namespace: widgets}
    spec:
      isCA: true
      commonName: widgets
      secretName: widgets-root-key
      issuerRef: {name: widgets-selfsigned}
    ---
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {name: widgets-ca, namespace: widgets}
    spec:
      ca: {secretName: widgets-root-key}
  edit: |
    Certificate/widgets-serving-cert: name: widgets-selfsigned => name: widgets-ca
written-ca-issuer:
  add: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: widgets-root-key
      namespace: widgets
    data:
      tls.crt: "%CA%"
      tls.key: a2V5
  edit: |
    Issuer: selfSigned: => ca: {secretName: widgets-root-key}
self-issuing:
  with: [admission, may-patch-callers]
  drop: [Certificate, Issuer]
  add: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: widgets-tls
      namespace: widgets
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {name: certificates, namespace: widgets}
    rules:
      - apiGroups: [""]
        resources: [secrets]
        verbs: [get, update]
    ---
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: {name: certificates, namespace: widgets}
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: certificates}
    subjects: [{kind: ServiceAccount, name: widgets-controller, namespace: widgets}]
  edit: |
    Caller: annotations: =>
second-certificate:
  add: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: metrics, namespace: widgets}
    spec:
      secretName: metrics-tls
      dnsNames: [metrics.widgets.svc]
      issuerRef: {name: widgets-selfsigned}

# Neighbours.
may-create:
  edit: |
    ClusterRole: - apiGroups: ++ - apiGroups: ["", apps, discovery.k8s.io, cert-manager.io]\n  resources: [services, secrets, configmaps, deployments, endpointslices, certificates, issuers]\n  verbs: [create]
job:
  add: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: setup
      namespace: widgets
    spec:
      template:
        metadata:
          labels: {app: setup}
        spec:
          serviceAccountName: widgets-controller
          restartPolicy: Never
          containers: [{name: setup, image: example.com/setup:1.0.0}]
certificate-job:
  with: [admission, self-injecting, may-create, job]
  edit: |
    Deployment: serviceAccountName: =>
    Deployment: emptyDir: => secret: {secretName: widgets-tls}
    Job: containers: => containers:\n  - name: create\n    image: example.com/certificates:1.0.0\n    args:\n      - --host=widgets-webhook,widgets-webhook.$(POD_NAMESPACE).svc\n      - --secret-name=widgets-tls\n      - --webhook-name=widgets-validation
certgen:
  with: [admission, self-injecting]
  add: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: create
      namespace: widgets
    spec:
      template:
        spec:
          serviceAccountName: widgets-controller
          restartPolicy: OnFailure
          containers:
            - name: create
              image: example.com/certificates:1.0.0
              args:
                - create
                - --host=widgets-webhook,widgets-webhook.$(HOME_NAMESPACE).svc
                - --namespace=$(HOME_NAMESPACE)
                - --secret-name=widgets-tls
              env: [{name: HOME_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}]
    ---
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: patch
      namespace: widgets
    spec:
      template:
        spec:
          serviceAccountName: widgets-controller
          restartPolicy: OnFailure
          containers:
            - name: patch
              image: example.com/certificates:1.0.0
              args:
                - patch
                - --webhook-name=widgets-validation
                - --patch-mutating=false
                - --namespace=widgets
                - --secret-name=widgets-tls
  edit: |
    ClusterRole: - apiGroups: [admission ++ - apiGroups: [""]\n  resources: [secrets]\n  verbs: [get, create]
    Deployment: serviceAccountName: =>
    Deployment: emptyDir: => secret: {secretName: widgets-tls}
    Deployment: --webhook-cert-path=/certs => --tls-cert-file=/certs/cert
probes:
  edit: |
    Deployment: - --webhook-port ++ - --health-probe-bind-address=:8081
    Deployment: - name: webhook ++ - {name: health, containerPort: 8081}
    Deployment: ports: ++ readinessProbe: {httpGet: {path: /readyz, port: health}}
dashboard:
  add: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: dashboard
      namespace: widgets
    spec:
      selector:
        matchLabels: {app: dashboard}
      template:
        metadata:
          labels: {app: dashboard}
        spec:
          containers:
            - name: dashboard
              image: example.com/dashboard:1.0.0
              ports: [{containerPort: 8080}]
widget:
  add: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: first
      namespace: widgets
admission-policy:
  add: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: teeth}
    spec:
      matchConstraints:
        resourceRules:
          - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [widgets]}
      validations: [{expression: object.spec.teeth > 0}]
bound-policy:
  with: [admission-policy]
  add: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: teeth}
    spec:
      policyName: teeth
      validationActions: [Deny]
open-policy:
  add: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: webhook, namespace: widgets}
    spec:
      podSelector:
        matchLabels: {app: widgets}
      ingress:
        - ports: [{port: 9443}]

# Other forms of the same install.
helm:
  edit: |
    *: apiVersion: ^^ # Source: widgets/templates/install.yaml
helm-with-crds:
  with: [helm]
  edit: |
    CRD: widgets/templates/ => widgets/crds/
written-as-v1beta1:
  add: |
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: small
      namespace: widgets
      resourceVersion: "1"
      managedFields:
        - manager: helm
          operation: Update
          apiVersion: example.com/v1beta1
          time: "2025-01-01T00:00:00Z"
dump:
  edit: |
    *: name: ++ uid: 7c9e6679-7425-40de-944b-e07fc1f90ae7\nresourceVersion: "1"\ncreationTimestamp: "2025-01-01T00:00:00Z"
    Caller: service: ++ caBundle: "%CA%"
