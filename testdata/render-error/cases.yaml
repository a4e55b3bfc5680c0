- name: a template calls a function that does not exist
  files:
    Chart.yaml: "{apiVersion: v2, name: widgets, version: 1.0.0}"
    templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: {{ .Release.Name | qoute }}
  level: error
  at: "templates/settings.yaml: qoute"
