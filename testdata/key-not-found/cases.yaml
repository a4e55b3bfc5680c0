- name: an item that cert-manager does not write
  edit: |
    Deployment: secretName: ++ items: [{key: cert.pem, path: tls.crt}]
  fix:
    edit: |
      Deployment: key: cert.pem => key: tls.crt
  level: error
  at: |
    Deployment: cert.pem
    Certificate: secretName: widgets-tls
- name: the service CA writes no ca.crt
  with: [service-ca]
  edit: |
    Deployment: secretName: ++ items: [{key: tls.crt, path: tls.crt}, {key: ca.crt, path: ca.crt}]
  level: error
  at: "Deployment: ca.crt"
- name: a variable from a key that the ConfigMap lacks
  add: &settings |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: widgets}
    data: {size: large}
  edit: |
    Deployment: args: ++ env: [{name: TEETH, valueFrom: {configMapKeyRef: {name: settings, key: teeth}}}]
  level: error
  at: |
    Deployment: key: teeth
    ConfigMap: name: settings
- name: the key is optional
  add: *settings
  edit: |
    Deployment: args: ++ env: [{name: TEETH, valueFrom: {configMapKeyRef: {name: settings, key: teeth, optional: true}}}]
  level: quiet
- name: a controller fills the empty ConfigMap
  add: *settings
  edit: |
    ConfigMap: data: =>
    Deployment: args: ++ env: [{name: TEETH, valueFrom: {configMapKeyRef: {name: settings, key: teeth}}}]
  level: quiet
- name: the volume asks for a key that certgen does not write
  with: [certgen]
  edit: |
    Deployment: secret: => secret: {secretName: widgets-tls, items: [{key: tls.crt, path: cert}]}
  level: error
  at: |
    Deployment: items
  says: --cert-name
