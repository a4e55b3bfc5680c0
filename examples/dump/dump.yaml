# A dump of a cluster, cut down to what is read. The webhook's pod runs out of memory.
apiVersion: v1
kind: List
items:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: checker, resourceVersion: "310"}
    webhooks:
      - name: check.shop.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig:
          service: {name: checker, namespace: shop, path: /check}
        rules:
          - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}
  - apiVersion: v1
    kind: Service
    metadata: {name: checker, namespace: shop, resourceVersion: "302"}
    spec:
      selector: {app: checker}
      ports: [{port: 443, targetPort: 9443}]
  - apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata:
      name: checker-h7k2p
      namespace: shop
      resourceVersion: "415"
      labels: {kubernetes.io/service-name: checker}
    addressType: IPv4
    ports: [{name: "", port: 9443}]
    endpoints:
      - addresses: [10.244.1.7]
        conditions: {ready: false}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: checker-0
      namespace: shop
      resourceVersion: "414"
      labels: {app: checker}
    spec:
      containers:
        - name: checker
          image: example.com/checker:1.0.0
          ports: [{containerPort: 9443}]
    status:
      phase: Running
      conditions:
        - {type: Ready, status: "False"}
      containerStatuses:
        - name: checker
          ready: false
          restartCount: 12
          state:
            waiting: {reason: CrashLoopBackOff}
          lastState:
            terminated: {exitCode: 137, reason: OOMKilled}
