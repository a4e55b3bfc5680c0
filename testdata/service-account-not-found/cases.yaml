- name: a typo
  edit: |
    Deployment: serviceAccountName: widgets-controller => serviceAccountName: widgets-controler
  level: error
  at: |
    Deployment: serviceAccountName:
    ServiceAccount: name: widgets-controller
- name: the typo is not also blamed for the lost right to inject
  with: [self-injecting]
  edit: |
    Deployment: serviceAccountName: widgets-controller => serviceAccountName: widgets-controler
  level: error
  at: "Deployment: serviceAccountName:"
- name: it is not shipped
  drop: [ServiceAccount]
  level: error
  at: "Deployment: serviceAccountName:"
- name: every namespace has the default account
  drop: [ServiceAccount]
  edit: |
    Deployment: serviceAccountName: => serviceAccountName: default
  level: quiet
