- name: a default deny
  callers: all
  with: [open-policy]
  edit: |
    NetworkPolicy: spec: => spec:\n  podSelector: {}\n  policyTypes: [Ingress]
  level: warning
  at: |
    NetworkPolicy: podSelector:
    Caller: name: widgets-webhook
- name: the policy opens the Service's port and not the pod's
  with: [open-policy]
  edit: |
    NetworkPolicy: 9443 => 443
  level: warning
  at: "NetworkPolicy: podSelector:"
- name: only pods are admitted
  with: [open-policy]
  edit: |
    NetworkPolicy: ports: ++ from: [{namespaceSelector: {}}]
  level: warning
  at: "NetworkPolicy: from:"
- name: only some addresses are admitted
  with: [open-policy]
  edit: |
    NetworkPolicy: ports: ++ from: [{ipBlock: {cidr: 192.0.2.0/24}}]
  level: note
  at: "NetworkPolicy: from:"
- name: policies add up
  with: [open-policy]
  add: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: deny, namespace: widgets}
    spec: {podSelector: {}}
  level: quiet
- name: a named port
  with: [open-policy]
  edit: |
    NetworkPolicy: 9443 => webhook
  level: quiet
- name: a range of ports
  with: [open-policy]
  edit: |
    NetworkPolicy: 9443 => 9000, endPort: 9999
  level: quiet
- name: a policy for egress alone
  with: [open-policy]
  edit: |
    NetworkPolicy: ingress: => policyTypes: [Egress]
  level: quiet
- name: Cluster API calls from a pod
  with: [extension, open-policy]
  edit: |
    NetworkPolicy: ports: ++ from: [{namespaceSelector: {}}]
  level: quiet
- name: a policy of the network plugin may admit the API server
  with: [open-policy]
  add: |
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    metadata: {name: control-plane, namespace: widgets}
    spec:
      endpointSelector: {}
      ingress: [{fromEntities: [kube-apiserver]}]
  edit: |
    NetworkPolicy: ingress: =>
  level: note
  at: "NetworkPolicy: podSelector:"
