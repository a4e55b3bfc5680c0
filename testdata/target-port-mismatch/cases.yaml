- name: the flag names another port
  callers: all
  edit: |
    Deployment: -port=9443 => -port=10443
  level: warning
  at: |
    Service: targetPort: 9443
    Deployment: -port=10443
- name: without a targetPort, traffic goes to the Service's own number
  edit: |
    Service: targetPort: =>
  level: warning
  at: |
    Service: port: 443
    Deployment: --webhook-port=9443
- name: the port that is named for the webhook is another
  edit: |
    Deployment: --webhook-port=9443 => --verbose
    Service: 9443 => 8443
  level: warning
  at: |
    Service: targetPort: 8443
    Deployment: containerPort: 9443
  says: declares its webhook port as 9443
- name: a variable names another port
  edit: |
    Deployment: --webhook-port=9443 => --verbose
    Deployment: args: ++ env: [{name: WEBHOOK_PORT, value: "8443"}]
  level: warning
  at: |
    Service: targetPort: 9443
    Deployment: WEBHOOK_PORT
- name: the Service leads to the metrics port
  edit: |
    Deployment: - name: webhook ++ - {name: metrics, containerPort: 8080}
    Service: 9443 => 8080
  level: warning
  at: "Service: targetPort: 8080"
- name: the definition in a CSV names another port
  base: olm
  edit: |
    CSV: targetPort: 9443 => targetPort: 8443
  level: warning
  at: |
    CSV: targetPort: 8443
    CSV: containerPort: 9443
- name: a container need not declare its port
  edit: |
    Deployment: --webhook-port=9443 => --verbose
    Deployment: ports: => ports: [{name: https, containerPort: 8443}]
  level: quiet
- name: a sidecar's flag belongs to another server
  edit: |
    Deployment: --webhook-port=9443 => --verbose
    Deployment: ports: =>
    Deployment: - name: manager ++ - {name: proxy, image: example.com/proxy:1, args: [--secure-port=8443]}
  level: quiet
- name: with no webhook in the bundle, the webhook's flag is the API's
  with: [api-service]
  edit: |
    Deployment: --secure-port => --webhook-port
    Deployment: ports: =>
    Service: 9443 => 8443
  level: warning
  at: |
    Service: targetPort: 8443
    Deployment: --webhook-port
