- name: it guards all pods
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: =>
  level: warning
  at: |
    Webhooks: resources: [pods]
    Deployment: name: widgets-controller
- name: it excludes another namespace than its own
  with: [pod-guard]
  edit: |
    Webhooks: values: [widgets] => values: [kube-system]
  level: warning
  at: "Webhooks: resources: [pods]"
- name: matchConditions leave it open
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: => matchConditions: [{name: named, expression: has(object.metadata.name)}]
  level: note
  at: "Webhooks: resources: [pods]"
- name: pods opt in by a label
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: => objectSelector: {matchLabels: {widgets: enabled}}
  level: quiet
- name: it fails open
  with: [pod-guard]
  edit: |
    Webhooks: namespaceSelector: =>
    Webhooks: Fail => Ignore
  level: quiet
- name: two webhooks each exclude only their own namespace
  with: [pod-guard]
  add: &other |
    apiVersion: v1
    kind: Service
    metadata: {name: zone, namespace: zone}
    spec: {selector: {app: zone}, ports: [{port: 443, targetPort: 9443}]}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: zone, namespace: zone}
    spec:
      selector: {matchLabels: {app: zone}}
      template:
        metadata: {labels: {app: zone}}
        spec:
          containers: [{name: zone, image: example.com/zone:1, volumeMounts: [{name: tls, mountPath: /tls}]}]
          volumes: [{name: tls, secret: {secretName: zone}}]
    ---
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {name: zone, namespace: zone}
    spec: {selfSigned: {}}
    ---
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: zone, namespace: zone}
    spec: {secretName: zone, dnsNames: [zone.zone.svc], issuerRef: {name: zone}}
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: zone, annotations: {cert-manager.io/inject-ca-from: zone/zone}}
    webhooks:
      - name: pods.zone.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig: {service: {name: zone, namespace: zone}}
        namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [zone]}]}
        rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  level: warning
  at: |
    ValidatingWebhookConfiguration: resources: [pods]
    MutatingWebhookConfiguration: resources: [pods]
  says: each other's pods
- name: one of the two excludes both namespaces
  with: [pod-guard]
  add: *other
  edit: |
    MutatingWebhookConfiguration: values: [zone] => values: [zone, widgets]
  level: quiet
