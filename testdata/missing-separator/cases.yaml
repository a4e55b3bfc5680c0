- name: the lost Service is not also missing
  edit: |
    Service: spec: ++ apiVersion: "v1"\nkind: ConfigMap\nmetadata: {name: settings}
  fix:
    edit: |
      Service: apiVersion: "v1" ^^ ---
  level: error
  at: |
    ConfigMap: apiVersion: "v1"
    Service: apiVersion: v1
- name: the separator is there
  edit: |
    Service: spec: ++ ---\napiVersion: "v1"\nkind: ConfigMap\nmetadata: {name: settings}
  level: quiet
