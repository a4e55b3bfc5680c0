- name: the caller names the container's port
  callers: all
  edit: |
    Caller: namespace: ++ port: 9443
  level: error
  at: |
    Caller: port: 9443
    Service: port: 443
- name: a caller without a port calls 443
  callers: all
  edit: |
    Service: port: 443 => port: 8443
  level: error
  at: |
    Caller: service:
    Service: port: 8443
- name: the port is UDP
  with: [admission]
  edit: |
    Service: targetPort: ++ protocol: UDP
  level: error
  at: "Webhooks: service:"
- name: both ends agree on another port
  edit: |
    Caller: namespace: ++ port: 8443
    Service: port: 443 => port: 8443
  level: quiet
- name: the metrics port of the webhook is not the one that was meant
  with: [admission]
  edit: |
    Service: ports: => ports: [{name: webhook-metrics, port: 8001}, {name: https-webhook, port: 8443}]
  level: error
  at: "Webhooks: service:"
  says: call port 8443
