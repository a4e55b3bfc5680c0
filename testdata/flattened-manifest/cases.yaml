- name: a manifest on one line
  add: "apiVersion: v1 kind: ConfigMap metadata:   name: settings   namespace: widgets data:   size: large"
  level: error
  at: "*: apiVersion: v1 kind: ConfigMap"
- name: JSON on one line
  add: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}'
  level: quiet
