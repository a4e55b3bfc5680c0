- name: a copied webhook kept its name
  edit: |
    Webhooks: - name: ++ - {name: validate.widgets.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://example.com"}}
  fix:
    edit: |
      Webhooks: {name: validate. => {name: audit.
  level: error
  at: |
    Webhooks: {name: validate
    Webhooks: - name: validate
- name: v1beta1 allows it
  with: [admission-v1beta1]
  edit: |
    Webhooks: - name: ++ - {name: validate.widgets.example.com, clientConfig: {url: "https://example.com"}}
  level: quiet
