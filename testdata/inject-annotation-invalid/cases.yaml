- name: no namespace in the value
  callers: all
  edit: |
    Caller: widgets/widgets- => widgets-
  level: error
  at: "Caller: inject-ca-from"
- name: the retired domain
  with: [admission]
  edit: |
    Caller: cert-manager.io/ => certmanager.k8s.io/
  level: error
  at: "Caller: certmanager.k8s.io"
  says: cert-manager.io/inject-ca-from
- name: the right to patch excuses no broken annotation
  with: [admission, may-patch-callers]
  edit: |
    Caller: inject-ca-from => inject-ca-form
  level: error
  at: "Caller: inject-ca-form"
- name: OpenShift's alpha annotation on a webhook configuration
  with: [admission, service-ca]
  edit: |
    Caller: service.beta => service.alpha
  level: error
  at: "Caller: service.alpha"
- name: OpenShift's alpha annotation on an APIService
  with: [api-service, service-ca]
  edit: |
    Caller: service.beta => service.alpha
  level: quiet
- name: cert-manager does not inject into an ExtensionConfig
  with: [extension]
  edit: |
    Caller: runtime.cluster.x-k8s.io/inject => cert-manager.io/inject
  level: error
  at: "Caller: cert-manager.io/inject"
- name: a good caBundle stands beside it
  with: [admission, inline-ca]
  edit: |
    Caller: name: ++ annotations: {cert-manager.io/inject-ca-from: ""}
  level: note
  at: "Caller: inject-ca-from"
- name: a dead annotation of OpenShift beside cert-manager's
  with: [admission]
  edit: |
    Caller: cert-manager.io/inject ++ service.alpha.openshift.io/inject-cabundle: "true"
  level: note
  at: "Caller: service.alpha"
