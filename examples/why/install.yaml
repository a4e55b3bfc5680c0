# The Service sends calls to a port on which nothing listens. apply.log is what a user then sees.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: checker
  annotations:
    cert-manager.io/inject-ca-from: shop/checker
webhooks:
  - name: check.shop.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {name: checker, namespace: shop, path: /check}
    rules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}
---
apiVersion: v1
kind: Service
metadata: {name: checker, namespace: shop}
spec:
  selector: {app: checker}
  ports:
    - port: 443
      targetPort: 8443
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: checker, namespace: shop}
spec:
  selector:
    matchLabels: {app: checker}
  template:
    metadata:
      labels: {app: checker}
    spec:
      containers:
        - name: checker
          image: example.com/checker:1.0.0
          args: [--webhook-port=9443]
          volumeMounts:
            - {name: tls, mountPath: /tls}
      volumes:
        - name: tls
          secret: {secretName: checker-tls}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: checker, namespace: shop}
spec:
  secretName: checker-tls
  dnsNames: [checker.shop.svc]
  issuerRef: {kind: ClusterIssuer, name: company}
