- name: no cluster IP
  callers: [admission, conversion, api-service]
  edit: |
    Service: ports: ++ clusterIP: None
  level: warning
  at: |
    Service: clusterIP: None
    Caller: name: widgets-webhook
- name: Cluster API calls from a pod, through DNS
  with: [extension]
  edit: |
    Service: ports: ++ clusterIP: None
    Service: port: 443 => port: 9443
    Caller: namespace: ++ port: 9443
  level: quiet
