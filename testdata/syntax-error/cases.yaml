- name: the broken Service is not also missing
  edit: |
    Service: app: widgets => app: widgets: webhook
  level: error
  at: "Service: app: widgets: webhook"
- name: JSON that lacks a comma
  files:
    settings.json: |
      {"apiVersion": "v1", "kind": "ConfigMap",
       "metadata": {"name": "settings" "namespace": "widgets"}}
  level: error
  at: "settings.json: metadata"
- name: a broken file that is no manifest
  files:
    notes.yaml: "a: b: c"
  level: quiet
