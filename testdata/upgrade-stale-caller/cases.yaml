- name: Helm never upgrades the CRD that names the old Service
  with: [helm]
  edit: |
    CRD: templates/ => crds/
  previous:
    with: [helm]
    edit: |
      CRD: templates/ => crds/
      *: widgets-webhook => widgets-hooks
  fix:
    add: |
      # Source: widgets/templates/old-service.yaml
      apiVersion: v1
      kind: Service
      metadata: {name: widgets-hooks, namespace: widgets}
      spec:
        selector: {app: widgets}
        ports: [{port: 443, targetPort: 9443}]
    edit: |
      Certificate: - widgets-webhook ++ - widgets-hooks.widgets.svc
  level: error
  at: |
    CRD: name: widgets.example.com
    old CRD: name: widgets-hooks
- name: kubectl leaves a dropped configuration behind
  with: [conversion]
  previous:
    edit: |
      *: widgets-webhook => widgets-hooks
  level: warning
  at: "old Webhooks: name: widgets-hooks"
- name: Helm deletes a dropped configuration
  with: [conversion, helm]
  previous:
    with: [helm]
    edit: |
      *: widgets-webhook => widgets-hooks
  level: quiet
