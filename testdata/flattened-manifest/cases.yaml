- name: a manifest on one line
  add: "apiVersion: v1 kind: ConfigMap metadata:   name: settings   namespace: widgets data:   size: large"
  fix:
    edit: |
      *: apiVersion: v1 kind: ConfigMap metadata: => apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n  namespace: widgets\ndata:\n  size: large
  level: error
  at: "*: apiVersion: v1 kind: ConfigMap"
- name: JSON on one line
  add: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}'
  level: quiet
