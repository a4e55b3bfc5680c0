# A valid install that sets many fields. test_refusals.py changes one at a time.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
  labels: {app.kubernetes.io/name: widgets}
  annotations: {cert-manager.io/inject-ca-from: default/widgets}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, listKind: WidgetList, plural: widgets, singular: widget, shortNames: [wg], categories: [all]}
  preserveUnknownFields: false
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector}
      additionalPrinterColumns:
        - {name: Size, type: integer, format: int32, jsonPath: .spec.size, priority: 1, description: How many}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Use v1.
      schema: {openAPIV3Schema: {type: object}}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1, v1beta1]
      clientConfig:
        service: {name: widgets, namespace: default, path: /convert, port: 443}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: widgets
  labels: {app.kubernetes.io/version: 1.0.0}
  annotations: {cert-manager.io/inject-ca-from: default/widgets}
webhooks:
  - name: validate.widgets.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: None
    failurePolicy: Fail
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service: {name: widgets, namespace: default, path: /validate, port: 443}
    rules:
      - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [widgets, widgets/status], scope: Namespaced}
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, ops]}
        - {key: frozen, operator: DoesNotExist}
    objectSelector:
      matchLabels: {checked: "yes"}
    matchConditions:
      - {name: first, expression: "true"}
      - {name: example.com/second, expression: "!false"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: widgets}
webhooks:
  - name: mutate.widgets.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    reinvocationPolicy: IfNeeded
    clientConfig: {url: "https://hooks.example.com:8443/mutate"}
    rules:
      - {apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: [widgets]}
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.metrics.example.com}
spec:
  group: metrics.example.com
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 10
  insecureSkipTLSVerify: true
  service: {name: widgets, namespace: default, port: 443}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: widgets}
spec:
  failurePolicy: Fail
  paramKind: {apiVersion: example.com/v1, kind: Widget}
  matchConstraints:
    matchPolicy: Exact
    objectSelector:
      matchLabels: {checked: "yes"}
    resourceRules:
      - {apiGroups: [example.com], apiVersions: [v1], operations: [CREATE, DELETE], resources: [widgets], scope: "*"}
    excludeResourceRules:
      - {apiGroups: [example.com], apiVersions: [v1], operations: [DELETE], resources: [widgets], resourceNames: [spare, old]}
  matchConditions:
    - {name: always, expression: "true"}
  variables:
    - {name: limit, expression: "5"}
  validations:
    - {expression: "true", message: Too many, messageExpression: "'Too many'", reason: Invalid}
  auditAnnotations:
    - {key: seen, valueExpression: "'yes'"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: widgets}
spec:
  policyName: widgets
  validationActions: [Deny, Audit]
  paramRef: {name: limits, namespace: default, parameterNotFoundAction: Deny}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: stage, operator: In, values: [production]}
---
apiVersion: v1
kind: Service
metadata:
  name: widgets
  namespace: default
  labels: {app: widgets}
spec:
  type: ClusterIP
  sessionAffinity: None
  internalTrafficPolicy: Cluster
  publishNotReadyAddresses: false
  selector: {app: widgets}
  ports:
    - {name: https, port: 443, targetPort: webhook, protocol: TCP, appProtocol: https}
    - {name: metrics, port: 8080, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: widgets, namespace: default}
spec:
  replicas: 1
  selector:
    matchLabels: {app: widgets}
  template:
    metadata:
      labels: {app: widgets, tier: control}
      annotations: {example.com/checksum: abc}
    spec:
      serviceAccountName: default
      restartPolicy: Always
      dnsPolicy: ClusterFirst
      hostNetwork: false
      initContainers:
        - {name: prepare, image: widgets}
      containers:
        - name: manager
          image: widgets
          imagePullPolicy: IfNotPresent
          command: [/manager]
          args: [--webhook-port=9443]
          env:
            - {name: LEVEL, value: debug}
            - name: LICENCE
              valueFrom:
                secretKeyRef: {name: licence, key: text, optional: true}
          envFrom:
            - configMapRef: {name: settings, optional: true}
          ports:
            - {name: webhook, containerPort: 9443, protocol: TCP}
            - {name: metrics, containerPort: 8080, hostPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: 8081, scheme: HTTP}
            periodSeconds: 10
            successThreshold: 2
          livenessProbe:
            tcpSocket: {port: webhook}
            initialDelaySeconds: 5
            successThreshold: 1
          volumeMounts:
            - {name: certificate, mountPath: /certs, readOnly: true}
            - {name: settings, mountPath: /settings, subPath: current}
      volumes:
        - name: certificate
          secret:
            secretName: widgets-tls
            defaultMode: 420
            items:
              - {key: tls.crt, path: tls.crt, mode: 256}
              - {key: tls.key, path: tls.key}
        - name: settings
          projected:
            sources:
              - configMap: {name: settings, optional: true}
