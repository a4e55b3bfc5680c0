apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: widgets.v1.0.0
  annotations:
    alm-examples: |
      [
        {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "sample"}}
      ]
spec:
  displayName: Widgets
  version: 1.0.0
  installModes:
    - {type: OwnNamespace, supported: false}
    - {type: AllNamespaces, supported: true}
  customresourcedefinitions:
    owned:
      - {name: widgets.example.com, kind: Widget, version: v1}
      - {name: widgets.example.com, kind: Widget, version: v1beta1}
  install:
    strategy: deployment
    spec:
      clusterPermissions:
        - serviceAccountName: widgets-controller
          rules:
            - {apiGroups: [example.com], resources: [widgets], verbs: [get, list, watch]}
      deployments:
        - name: widgets-controller
          spec:
            selector:
              matchLabels: {app: widgets}
            template:
              metadata:
                labels: {app: widgets}
              spec:
                serviceAccountName: widgets-controller
                containers:
                  - name: manager
                    image: example.com/widgets:1.0.0
                    ports:
                      - {name: webhook, containerPort: 9443}
  webhookdefinitions:
    - type: ValidatingAdmissionWebhook
      generateName: validate.widgets.example.com
      deploymentName: widgets-controller
      containerPort: 443
      targetPort: 9443
      webhookPath: /validate
      admissionReviewVersions: [v1]
      sideEffects: None
      rules:
        - apiGroups: [example.com]
          apiVersions: [v1]
          operations: [CREATE, UPDATE]
          resources: [widgets]
    - type: ConversionWebhook
      generateName: convert.widgets.example.com
      deploymentName: widgets-controller
      containerPort: 443
      targetPort: 9443
      webhookPath: /convert
      admissionReviewVersions: [v1]
      sideEffects: None
      conversionCRDs: [widgets.example.com]
