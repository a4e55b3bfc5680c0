- name: encoded twice
  callers: all
  with: [inline-ca]
  edit: |
    Caller: %CA% => %CA_ENCODED_TWICE%
  level: error
  at: "Caller: caBundle:"
  says: twice
- name: DER
  with: [admission, inline-ca]
  edit: |
    Caller: %CA% => %CA_AS_DER%
  level: error
  at: "Caller: caBundle:"
  says: DER
- name: cut short
  with: [admission, inline-ca]
  edit: |
    Caller: %CA% => %CA_CUT_SHORT%
  level: error
  at: "Caller: caBundle:"
- name: not base64, which no injector can save
  with: [admission]
  edit: |
    Caller: service: ++ caBundle: fill me in
  level: error
  at: "Caller: caBundle:"
- name: a placeholder that nothing overwrites
  with: [admission, inline-ca]
  edit: |
    Caller: %CA% => Cg==
  fix: undo
  level: error
  at: "Caller: caBundle:"
- name: a placeholder that cert-manager overwrites
  callers: [admission, api-service, admission-v1beta1, conversion-v1beta1]
  edit: |
    Caller: service: ++ caBundle: Cg==
  level: quiet
- name: a placeholder that the controller overwrites
  with: [admission, self-injecting]
  edit: |
    Caller: service: ++ caBundle: Cg==
  level: quiet
- name: a placeholder on a CRD from 1.31
  with: [conversion]
  edit: |
    Caller: service: ++ caBundle: Cg==
  args: --kubernetes-version 1.31
  level: error
  at: "CRD: caBundle:"
- name: a placeholder on a CRD before 1.31
  with: [conversion]
  edit: |
    Caller: service: ++ caBundle: Cg==
  args: --kubernetes-version 1.30
  level: quiet
- name: a later step fills it in
  with: [inline-ca]
  edit: |
    Caller: %CA% => ${CA_BUNDLE}
  level: quiet
