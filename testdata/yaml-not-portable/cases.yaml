- name: a boolean of YAML 1.1
  edit: |
    Deployment: replicas: ++ paused: no
  args: --enable yaml-not-portable
  fix:
    edit: |
      Deployment: paused: no => paused: false
  level: warning
  at: "Deployment: paused: no"
- name: an octal number
  edit: |
    Deployment: secretName: ++ defaultMode: 0440
  args: --enable yaml-not-portable
  level: warning
  at: "Deployment: defaultMode"
- name: the rule is off by default
  edit: |
    Deployment: replicas: ++ paused: no
  level: quiet
- name: both read the install alike
  args: --enable yaml-not-portable
  level: quiet
