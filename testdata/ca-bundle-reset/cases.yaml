- name: rendered output with an empty caBundle beside the annotation
  with: [admission]
  edit: |
    Webhooks: apiVersion: ^^ # Source: widgets/templates/webhook.yaml
    Webhooks: service: ^^ caBundle: ""
  fix:
    edit: |
      Webhooks: caBundle: =>
  level: note
  at: |
    Webhooks: caBundle
    Webhooks: inject-ca-from
- name: the template leaves the key out
  with: [admission]
  edit: |
    Webhooks: apiVersion: ^^ # Source: widgets/templates/webhook.yaml
  level: quiet
- name: a plain manifest, which Helm does not upgrade
  with: [admission]
  edit: |
    Webhooks: service: ^^ caBundle: ""
  level: quiet
