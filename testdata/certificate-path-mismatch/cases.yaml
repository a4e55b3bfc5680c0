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
- name: a webhook server reads OLM's folder for API servers
  base: olm
  edit: |
    CSV: image: ++ args: [--webhook-cert-path=/apiserver.local.config/certificates]
  level: warning
  at: "CSV: args:"
  says: certificates/tls.crt
- name: a second flag names the file in that folder
  base: olm
  edit: |
    CSV: image: ++ args: [--webhook-cert-path=/apiserver.local.config/certificates, --webhook-cert-name=apiserver.crt]
  level: quiet
- name: a flag names a file that OLM does not write
  base: olm
  edit: |
    CSV: image: ++ args: [--tls-cert-file=/tmp/k8s-webhook-server/serving-certs/apiserver.crt]
  level: error
  at: "CSV: args:"
  says: OLM does not mount it there
- name: a flag names a file that OLM writes
  base: olm
  edit: |
    CSV: image: ++ args: [--tls-cert-file=/apiserver.local.config/certificates/apiserver.crt]
  level: quiet
- name: a folder flag of any server may name either of OLM's folders
  base: olm
  edit: |
    CSV: image: ++ args: [--cert-dir=/apiserver.local.config/certificates]
  level: quiet
- name: a flag names a folder that OLM does not mount
  base: olm
  edit: |
    CSV: image: ++ args: [--webhook-cert-path=/certs]
  level: error
  at: "CSV: args:"
  says: at /certs
- name: OLM fills a volume of its own name at the path of the flag
  base: olm
  edit: |
    CSV: image: ++ args: [--webhook-cert-path=/certs]
    CSV: image: ++ volumeMounts: [{name: webhook-cert, mountPath: /certs}]
  level: quiet
- name: an API server under OLM reads tls.crt in its own folder
  base: olm
  edit: |
    CSV: image: ++ args: [--tls-cert-file=/apiserver.local.config/certificates/tls.crt]
    CSV: webhookdefinitions: ^^ apiservicedefinitions:\n  owned:\n    - {name: gears, group: gears.example.com, version: v1, kind: Gear, deploymentName: widgets-controller, containerPort: 9443}
  level: error
  at: "CSV: args:"
  says: OLM does not mount it there
- name: one server for webhooks and an API reads the webhooks' folder
  base: olm
  edit: |
    CSV: image: ++ args: [--cert-dir=/tmp/k8s-webhook-server/serving-certs]
    CSV: webhookdefinitions: ^^ apiservicedefinitions:\n  owned:\n    - {name: gears, group: gears.example.com, version: v1, kind: Gear, deploymentName: widgets-controller, containerPort: 9443}
  level: quiet
- name: an API server reads OLM's folder for webhooks
  base: olm
  edit: |
    CSV: webhookdefinitions: ^^ apiservicedefinitions:\n  owned:\n    - {name: gears, group: gears.example.com, version: v1, kind: Gear, deploymentName: gears}
    CSV: - name: widgets-controller ^^ - {name: gears, spec: {selector: {matchLabels: {app: gears}}, template: {metadata: {labels: {app: gears}}, spec: {containers: [{name: api, image: gears, args: [--cert-dir=/tmp/k8s-webhook-server/serving-certs]}]}}}}
  level: warning
  at: "CSV: --cert-dir"
  says: serving-certs/apiserver.crt
- name: an API server reads its own folder under OLM
  base: olm
  edit: |
    CSV: webhookdefinitions: ^^ apiservicedefinitions:\n  owned:\n    - {name: gears, group: gears.example.com, version: v1, kind: Gear, deploymentName: gears}
    CSV: - name: widgets-controller ^^ - {name: gears, spec: {selector: {matchLabels: {app: gears}}, template: {metadata: {labels: {app: gears}}, spec: {containers: [{name: api, image: gears, args: [--cert-dir=/apiserver.local.config/certificates]}]}}}}
  level: quiet
- name: the server reads tls.crt, and certgen writes cert
  with: [certgen]
  edit: |
    Deployment: /certs/cert => /certs/tls.crt
  level: error
  at: |
    Deployment: --tls-cert-file
    Job/create: --secret-name
  says: --cert-name
- name: the server is told only the folder of certgen's Secret
  with: [certgen]
  edit: |
    Deployment: --tls-cert-file=/certs/cert => --webhook-cert-path=/certs
  level: warning
  at: |
    Deployment: --webhook-cert-path
- name: certgen is told the usual keys
  with: [certgen]
  edit: |
    Deployment: --tls-cert-file=/certs/cert => --webhook-cert-path=/certs
    Job/create: - create ++ - --cert-name=tls.crt\n- --key-name=tls.key
  level: quiet
- name: the volume renames certgen's keys
  with: [certgen]
  edit: |
    Deployment: /certs/cert => /certs/tls.crt
    Deployment: secret: => secret: {secretName: widgets-tls, items: [{key: cert, path: tls.crt}, {key: key, path: tls.key}]}
  level: quiet
- name: a second flag names a key that cert-manager does not write
  says: reads its key
  edit: |
    Deployment: - --webhook-port ++ - --webhook-cert-key=server.key
  level: error
  at: |
    Deployment: server.key
    Deployment: mountPath: /certs
- name: the second flag names the right key
  edit: |
    Deployment: - --webhook-port ++ - --webhook-cert-key=tls.key
  level: quiet
- name: a wrong certificate and a wrong key are one finding
  edit: |
    Deployment: - --webhook-port ++ - --webhook-cert-key=server.key
    Deployment: - --webhook-port ++ - --webhook-cert-name=server.crt
  level: error
  at: |
    Deployment: server.crt
- name: a short flag may be another server's
  edit: |
    Deployment: - --webhook-port ++ - --key-name=server.key
  level: warning
  at: |
    Deployment: server.key
- name: the path of the key names a file that is not there
  edit: |
    Deployment: - --webhook-port ++ - --tls-private-key-file=/certs/key.pem
  level: error
  at: |
    Deployment: key.pem
- name: the volume's items rename the key
  edit: |
    Deployment: - --webhook-port ++ - --webhook-cert-key=server.key
    Deployment: secretName: ++ items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: server.key}]
  level: quiet
- name: the volume's items leave the key out
  edit: |
    Deployment: - --webhook-port ++ - --webhook-cert-key=tls.key
    Deployment: secretName: ++ items: [{key: tls.crt, path: tls.crt}]
  level: error
  at: |
    Deployment: --webhook-cert-key
- name: a key outside every mount may be in the image
  edit: |
    Deployment: - --webhook-port ++ - --tls-private-key-file=/keys/tls.key
  level: warning
  at: |
    Deployment: /keys
- name: the key of something else
  edit: |
    Deployment: - --webhook-port ++ - --key-file=/etc/cloud/account.pem
    Deployment: - --webhook-port ++ - --metrics-cert-key=metrics.key
  level: quiet
- name: TMPDIR moves the default folder to the mount
  edit: |
    Deployment: --webhook-cert-path=/certs => --verbose
    Deployment: args: ++ env: [{name: TMPDIR, value: /tmp2}]
    Deployment: mountPath: /certs => mountPath: /tmp2/k8s-webhook-server/serving-certs
  level: quiet
- name: TMPDIR moves the default folder away from the mount
  edit: |
    Deployment: --webhook-cert-path=/certs => --verbose
    Deployment: args: ++ env: [{name: TMPDIR, value: /scratch}]
    Deployment: mountPath: /certs => mountPath: /tmp/k8s-webhook-server/serving-certs
  level: warning
  at: |
    Deployment: mountPath:
    Deployment: TMPDIR
- name: a ConfigMap may set TMPDIR
  edit: |
    Deployment: --webhook-cert-path=/certs => --verbose
    Deployment: args: ++ envFrom: [{configMapRef: {name: kube-root-ca.crt}}]
    Deployment: mountPath: /certs => mountPath: /tmp2/k8s-webhook-server/serving-certs
  level: quiet
- name: a value that may be the key itself is never shown
  edit: |
    Deployment: - --webhook-port ++ - --tls-key=/k3JdQw0c2VjcmV0
    Deployment: - --webhook-port ++ - --webhook-cert-key=k3JdQw0.c2VjcmV0
  level: quiet
