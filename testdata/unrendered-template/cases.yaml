- name: a directive where YAML expects structure
  edit: |
    Service: selector: ++ {{- include "ports" . | nindent 2 }}
  level: error
  at: "Service: include"
- name: a quoted value that a later step fills in
  edit: |
    Caller: namespace: widgets => namespace: "{{ .Release.Namespace }}"
  level: quiet
