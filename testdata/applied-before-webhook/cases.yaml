- name: Helm creates the object while the pods start
  with: [widget, helm]
  level: warning
  at: |
    Widget: kind: Widget
    Webhooks: name: widgets-webhook
    Deployment: name: widgets-controller
- name: the object needs a conversion
  with: [conversion, widget, helm]
  edit: |
    Widget: example.com/v1 => example.com/v1beta1
  level: warning
  at: |
    Widget: kind: Widget
    CRD: name: widgets-webhook
- name: the server comes in a later wave
  with: [widget]
  edit: |
    Widget: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "1"}
    Deployment: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "2"}
  level: error
  at: |
    Widget: sync-wave
    Deployment: name: widgets-controller
- name: the object comes in a later wave
  with: [widget]
  edit: |
    Widget: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "1"}
  level: quiet
- name: the object is a post-install hook
  with: [widget, helm]
  edit: |
    Widget: namespace: ++ annotations: {helm.sh/hook: post-install}
  level: quiet
- name: the object comes before the configuration that guards it
  with: [widget, helm]
  edit: |
    Webhooks: annotations: => annotations: {helm.sh/hook: post-install, cert-manager.io/inject-ca-from: widgets/widgets-serving-cert}
  level: quiet
- name: the object belongs to another release
  with: [widget, helm]
  edit: |
    Widget: widgets/templates => samples/templates
  level: quiet
