# An install with one fault. kubectl applies it with no warning, and then no ConfigMap can be created.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: widgets
  annotations:
    cert-manager.io/inject-ca-from: widgets/widgets-serving-cert
webhooks:
  - name: validate.widgets.example.com
    clientConfig:
      service:
        name: webhook-service
        namespace: widgets
    admissionReviewVersions: [v1]
    sideEffects: None
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [configmaps]
---
apiVersion: v1
kind: Service
metadata:
  name: widgets-webhook-service
  namespace: widgets
spec:
  selector: {app: widgets}
  ports:
    - {port: 443, targetPort: 9443}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: widgets
  namespace: widgets
spec:
  selector:
    matchLabels: {app: widgets}
  template:
    metadata:
      labels: {app: widgets}
    spec:
      containers:
        - name: manager
          image: example.com/widgets:1.0.0
          ports:
            - containerPort: 9443
          volumeMounts:
            - {name: certs, mountPath: /certs}
      volumes:
        - name: certs
          secret: {secretName: widgets-tls}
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
  dnsNames: [widgets-webhook-service.widgets.svc]
  issuerRef: {name: widgets-selfsigned}
