- name: the flag names another folder
  callers: all
  edit: |
    Deployment: mountPath: /certs => mountPath: /tls
  level: error
  at: |
    Deployment: =/certs
    Deployment: mountPath: /tls
- name: the flag names a file that cert-manager does not write
  edit: |
    Deployment: --webhook-cert-path=/certs => --tls-cert-file=/certs/cert.pem
  level: error
  at: "Deployment: cert.pem"
- name: the volume's items rename the file
  edit: |
    Deployment: --webhook-cert-path=/certs => --tls-cert-file=/certs/cert.pem
    Deployment: secretName: ++ items: [{key: tls.crt, path: cert.pem}, {key: tls.key, path: key.pem}]
  level: quiet
- name: a mount at nearly controller-runtime's folder
  edit: |
    Deployment: --webhook-cert-path=/certs => --verbose
    Deployment: mountPath: /certs => mountPath: /tmp/k8s-webhook-server/serving-cert
  level: warning
  at: "Deployment: mountPath:"
- name: without a flag, any folder may be the server's own
  edit: |
    Deployment: --webhook-cert-path=/certs => --verbose
  level: quiet
- name: a second flag names a file that cert-manager does not write
  edit: |
    Deployment: - --webhook-port ++ - --webhook-cert-name=server.crt
  level: error
  at: "Deployment: server.crt"
- name: the second flag names the right file
  edit: |
    Deployment: - --webhook-port ++ - --webhook-cert-name=tls.crt
  level: quiet
- name: the flag names a key that the written Secret lacks
  with: [inline-ca]
  edit: |
    Deployment: --webhook-cert-path=/certs => --tls-cert-file=/certs/server.pem
  level: error
  at: "Deployment: server.pem"
- name: a Job writes keys of its own choosing
  with: [certificate-job]
  edit: |
    Deployment: --webhook-cert-path=/certs => --tls-cert-file=/certs/cert
  level: quiet
- name: a mount one level above controller-runtime's folder
  edit: |
    Deployment: --webhook-cert-path=/certs => --verbose
    Deployment: mountPath: /certs => mountPath: /tmp/k8s-webhook-server
  level: warning
  at: "Deployment: mountPath:"
