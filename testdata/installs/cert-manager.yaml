# A working install: cert-manager issues the serving certificate and injects its CA.
apiVersion: v1
kind: Namespace
metadata:
  name: widgets
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
  annotations:
    cert-manager.io/inject-ca-from: widgets/widgets-serving-cert
spec:
  group: example.com
  names:
    kind: Widget
    plural: widgets
    singular: widget
  scope: Namespaced
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service:
          name: widgets-webhook
          namespace: widgets
          path: /convert
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size:
                  type: integer
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                teeth:
                  type: integer
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: widgets-controller
  namespace: widgets
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: widgets-manager
rules:
  - apiGroups: [example.com]
    resources: [widgets, widgets/status]
    verbs: [get, list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: widgets-manager
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: widgets-manager
subjects:
  - kind: ServiceAccount
    name: widgets-controller
    namespace: widgets
---
apiVersion: v1
kind: Service
metadata:
  name: widgets-webhook
  namespace: widgets
spec:
  selector:
    app: widgets
  ports:
    - port: 443
      targetPort: 9443
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: widgets-controller
  namespace: widgets
spec:
  replicas: 1
  selector:
    matchLabels:
      app: widgets
  template:
    metadata:
      labels:
        app: widgets
    spec:
      serviceAccountName: widgets-controller
      containers:
        - name: manager
          image: example.com/widgets:1.0.0
          args:
            - --webhook-port=9443
            - --webhook-cert-path=/certs
          ports:
            - name: webhook
              containerPort: 9443
          volumeMounts:
            - name: certs
              mountPath: /certs
      volumes:
        - name: certs
          secret:
            secretName: widgets-tls
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: widgets-selfsigned
  namespace: widgets
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: widgets-serving-cert
  namespace: widgets
spec:
  secretName: widgets-tls
  dnsNames:
    - widgets-webhook.widgets.svc
  issuerRef:
    kind: Issuer
    name: widgets-selfsigned
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: widgets-validation
  annotations:
    cert-manager.io/inject-ca-from: widgets/widgets-serving-cert
webhooks:
  - name: validate.widgets.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service:
        name: widgets-webhook
        namespace: widgets
        path: /validate
    rules:
      - apiGroups: [example.com]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [widgets]
