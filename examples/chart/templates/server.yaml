apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  selector: {app: checker}
  ports:
    - port: {{ .Values.service.port }}
      targetPort: 9443
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels: {app: checker}
  template:
    metadata:
      labels: {app: checker}
    spec:
      containers:
        - name: checker
          image: checker:1.0.0
          volumeMounts:
            - {name: certificate, mountPath: /tmp/k8s-webhook-server/serving-certs}
      volumes:
        - name: certificate
          secret: {secretName: checker-tls}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ .Release.Name }}
spec:
  secretName: checker-tls
  dnsNames:
    - {{ .Release.Name }}.{{ .Release.Namespace }}.svc
  issuerRef: {kind: Issuer, name: self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: self-signed
spec:
  selfSigned: {}
