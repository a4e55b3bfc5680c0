kind: Secret
metadata:
  name: {{ .Release.Name }}-tls
data:
  {{- toYaml .Values.data | nindent 2 }}
%%
# Source: a/templates/a.yaml
apiVersion: v1
kind: Secret
metadata:
  name: a-tls
  annotations:
    config.kubernetes.io/origin: |
      path: ../a.yaml
data:
  key: c2VjcmV0IHZhbHVl
---
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
  - {name: a, args: [--password=abc], env: [{name: TOKEN, value: x}]}
