- name: a template calls a function that does not exist
  files:
    chart/Chart.yaml: "{apiVersion: v2, name: widgets, version: 1.0.0}"
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: {{ .Release.Name | qoute }}
  fix:
    edit: |
      chart/templates/settings.yaml: qoute => quote
  level: error
  at: "chart/templates/settings.yaml: qoute"
- name: the function exists
  files:
    chart/Chart.yaml: "{apiVersion: v2, name: widgets, version: 1.0.0}"
    chart/templates/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: {{ .Release.Name | quote }}
  level: quiet
