- name: Helm creates the object while the pods start
  with: [widget, helm-with-crds]
  fix:
    edit: |
      Widget: namespace: ++ annotations: {helm.sh/hook: post-install}
  level: warning
  at: |
    Widget: kind: Widget
    Webhooks: name: widgets-webhook
    Deployment: name: widgets-controller
- name: the object needs a conversion
  with: [conversion, widget, helm-with-crds]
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
  with: [widget, helm-with-crds]
  edit: |
    Widget: namespace: ++ annotations: {helm.sh/hook: post-install}
  level: quiet
- name: the object comes before the configuration that guards it
  with: [widget, helm-with-crds]
  edit: |
    Webhooks: annotations: => annotations: {helm.sh/hook: post-install, cert-manager.io/inject-ca-from: widgets/widgets-serving-cert}
  level: quiet
- name: the object belongs to another release
  with: [widget, helm-with-crds]
  edit: |
    Widget: widgets/templates => samples/templates
  level: quiet
- name: Helm ignores the wave that helps Argo CD
  with: [widget, helm-with-crds]
  edit: |
    Widget: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "1"}
  level: warning
  at: "Widget: kind: Widget"
  says: Helm creates
- name: Argo CD runs a pre-upgrade hook on the first sync
  with: [conversion, widget]
  edit: |
    Widget: example.com/v1 => example.com/v1beta1
    Widget: namespace: ++ annotations: {helm.sh/hook: pre-upgrade, argocd.argoproj.io/sync-wave: "1"}
  level: error
  at: "Widget: pre-upgrade"
- name: Helm runs a pre-upgrade hook when the server is up
  with: [conversion, widget, helm-with-crds]
  edit: |
    Widget: example.com/v1 => example.com/v1beta1
    Widget: namespace: ++ annotations: {helm.sh/hook: pre-upgrade}
  level: quiet
- name: the configuration is a hook that is deleted before the object comes
  with: [widget, helm-with-crds]
  edit: |
    Webhooks: annotations: => annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded, cert-manager.io/inject-ca-from: widgets/widgets-serving-cert}
  level: quiet
