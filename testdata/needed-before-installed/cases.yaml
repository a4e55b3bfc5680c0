- name: a pre-install Job runs as an account of the release
  with: [job, helm]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install}
  fix:
    edit: |
      ServiceAccount: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
  level: error
  at: |
    Job: serviceAccountName:
    ServiceAccount: name: widgets-controller
- name: a pre-install object comes before its CRD
  with: [widget, helm]
  edit: |
    Widget: namespace: ++ annotations: {helm.sh/hook: pre-install}
  level: error
  at: |
    Widget: kind: Widget
    CRD: name: widgets.example.com
- name: the Certificate comes in a later wave than the pods that mount it
  edit: |
    Certificate: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "1"}
  level: error
  at: |
    Deployment: secretName: widgets-tls
    Certificate: name: widgets-serving-cert
- name: the account is a hook of lower weight
  with: [job, helm]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install}
    ServiceAccount: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
  level: quiet
- name: hooks of two phases share the name of their account
  with: [job, helm]
  add: |
    # Source: widgets/templates/account.yaml
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: setup, namespace: widgets, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}}
    ---
    # Source: widgets/templates/account.yaml
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: setup, namespace: widgets, annotations: {helm.sh/hook: post-install, helm.sh/hook-delete-policy: hook-succeeded}}
  edit: |
    Job: serviceAccountName: => serviceAccountName: setup
    Job: namespace: ++ annotations: {helm.sh/hook: "pre-install,post-install", helm.sh/hook-weight: "1"}
  level: quiet
- name: the account of a post-install Job is deleted after the pre-install hooks
  with: [job, helm]
  add: |
    # Source: widgets/templates/account.yaml
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: setup, namespace: widgets, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}}
  edit: |
    Job: serviceAccountName: => serviceAccountName: setup
    Job: namespace: ++ annotations: {helm.sh/hook: post-install}
  level: error
  at: |
    Job: serviceAccountName:
    ServiceAccount/setup: hook-succeeded
  says: Helm deletes
- name: the account is there for the install, and not for an upgrade
  with: [job, helm]
  add: |
    # Source: widgets/templates/account.yaml
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: setup, namespace: widgets, annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}}
  edit: |
    Job: serviceAccountName: => serviceAccountName: setup
    Job: namespace: ++ annotations: {helm.sh/hook: "pre-install,pre-upgrade"}
  level: warning
  at: |
    Job: serviceAccountName:
  says: Helm deletes
- name: Helm reads a weight with a unit as zero
  with: [job, helm]
  add: |
    # Source: widgets/templates/account.yaml
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: setup, namespace: widgets, annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "5s"}}
  edit: |
    Job: serviceAccountName: => serviceAccountName: setup
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install}
  level: quiet
- name: a wave does not switch Helm's order off
  with: [job, helm]
  add: |
    # Source: widgets/templates/account.yaml
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: setup, namespace: widgets, annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "1"}}
  edit: |
    Job: serviceAccountName: => serviceAccountName: setup
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install, argocd.argoproj.io/sync-wave: "2"}
  level: warning
  at: |
    Job: serviceAccountName:
  says: which Helm installs after it
- name: Helm and Argo CD both fail
  with: [job, helm]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install, argocd.argoproj.io/sync-wave: "2"}
  level: error
  at: |
    Job: serviceAccountName:
- name: Argo CD runs a pre-upgrade hook on the first sync
  with: [job]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-upgrade, argocd.argoproj.io/sync-wave: "0"}
  level: error
  at: |
    Job: serviceAccountName:
  says: Argo CD
- name: Helm runs a pre-upgrade hook only when the release is there
  with: [job, helm]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-upgrade}
  level: quiet
- name: Argo CD's own hook outranks Helm's
  with: [job]
  edit: |
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install, argocd.argoproj.io/hook: PostSync}
  level: quiet
- name: a workload with no replicas holds up no wave
  with: [dashboard]
  edit: |
    Deployment/dashboard: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "-1"}
    Deployment/dashboard: selector: ^^ replicas: 0
    Deployment/dashboard: containers: ^^ serviceAccountName: widgets-controller
  level: quiet
- name: the Issuer comes in a later wave than its Certificate
  edit: |
    Issuer: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "1"}
  level: error
  at: |
    Certificate: name: widgets-selfsigned
    Issuer: name: widgets-selfsigned
- name: the Issuer comes in an earlier wave
  edit: |
    Issuer: namespace: ++ annotations: {argocd.argoproj.io/sync-wave: "-1"}
  level: quiet
- name: a CA issuer comes in an earlier wave than its key
  with: [ca-issuer]
  edit: |
    Issuer/widgets-ca: namespace: widgets => namespace: widgets, annotations: {argocd.argoproj.io/sync-wave: "-1"}
  level: error
  at: |
    Issuer/widgets-ca: secretName
    Certificate/widgets-root: name: widgets-root
- name: a hook mounts a certificate whose Issuer belongs to the release
  with: [job, helm]
  edit: |
    Job: serviceAccountName: => volumes: [{name: tls, secret: {secretName: widgets-tls}}]
    Job: name: setup, => name: setup, volumeMounts: [{name: tls, mountPath: /tls}],
    Job: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "1"}
    Certificate: namespace: ++ annotations: {helm.sh/hook: pre-install}
  level: error
  at: |
    Certificate: name: widgets-selfsigned
    Job: pre-install
- name: a custom resource has its CRD in templates
  with: [conversion, widget, helm]
  level: error
  at: |
    Widget: kind: Widget
    CRD: name: widgets.example.com
  says: crds/
- name: a CRD that is a pre-install hook comes too late for the release
  with: [conversion, widget, helm]
  edit: |
    CRD: annotations: => annotations: {helm.sh/hook: pre-install, cert-manager.io/inject-ca-from: widgets/widgets-serving-cert}
  level: error
  at: |
    Widget: kind: Widget
- name: a custom resource has its CRD in crds
  with: [conversion, widget, helm-with-crds]
  level: quiet
- name: Helm ignores hooks in crds
  with: [conversion, widget, helm-with-crds]
  edit: |
    CRD: annotations: => annotations: {helm.sh/hook: crd-install, cert-manager.io/inject-ca-from: widgets/widgets-serving-cert}
  level: quiet
- name: a hook deletes the Secret that the pods mount
  with: [inline-ca, helm]
  edit: |
    Secret: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}
  level: error
  at: |
    Deployment: secretName: widgets-tls
    Secret: hook-succeeded
- name: a hook makes that Secret only on upgrade
  with: [inline-ca, helm]
  edit: |
    Secret: namespace: ++ annotations: {helm.sh/hook: pre-upgrade}
  level: error
  at: |
    Deployment: secretName: widgets-tls
    Secret: pre-upgrade
- name: a hook makes that Secret and leaves it
  with: [inline-ca, helm]
  edit: |
    Secret: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: before-hook-creation}
  level: quiet
- name: a hook makes that Secret after the pods
  with: [inline-ca, helm]
  edit: |
    Secret: namespace: ++ annotations: {helm.sh/hook: post-install}
  level: note
  at: |
    Deployment: secretName: widgets-tls
- name: Argo CD deletes that Secret after the sync
  with: [inline-ca]
  edit: |
    Secret: namespace: ++ annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: HookSucceeded}
  level: warning
  at: |
    Deployment: secretName: widgets-tls
    Secret: HookSucceeded
- name: kubectl deletes no hook
  with: [inline-ca]
  edit: |
    Secret: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}
  level: quiet
- name: a Secret outlives the hook that makes it
  with: [helm]
  edit: |
    Certificate: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-succeeded}
    Issuer: namespace: ++ annotations: {helm.sh/hook: pre-install}
  level: quiet
- name: of two Jobs with one name, the first comes before its account
  with: [job, helm]
  add: |
    # Source: widgets/templates/after.yaml
    apiVersion: batch/v1
    kind: Job
    metadata: {name: setup, namespace: widgets, annotations: {helm.sh/hook: post-install}}
    spec:
      template:
        spec: {restartPolicy: Never, containers: [{name: setup, image: example.com/setup:1.0.0}]}
  edit: |
    Job:   namespace: widgets =>   namespace: widgets\n  annotations: {helm.sh/hook: pre-install}
  level: error
  at: "Job: serviceAccountName:"
- name: certgen patches before the configuration is there
  with: [certgen, helm]
  edit: |
    Job/create: namespace: ++ annotations: {helm.sh/hook: pre-install}
    Job/patch: namespace: ++ annotations: {helm.sh/hook: pre-install}
    ServiceAccount: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
  level: error
  at: |
    Job/patch: --webhook-name
    Webhooks: name: widgets-validation
- name: certgen creates before the release and patches after it
  with: [certgen, helm]
  edit: |
    Job/create: namespace: ++ annotations: {helm.sh/hook: pre-install}
    Job/patch: namespace: ++ annotations: {helm.sh/hook: post-install}
    ServiceAccount: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
  level: quiet
- name: the two certgen Jobs share a name
  with: [certgen, helm]
  edit: |
    Job/create: namespace: ++ annotations: {helm.sh/hook: pre-install}
    Job/patch: namespace: ++ annotations: {helm.sh/hook: post-install}
    ServiceAccount: namespace: ++ annotations: {helm.sh/hook: pre-install, helm.sh/hook-weight: "-1"}
    Job/patch: name: patch => name: create
  level: quiet
