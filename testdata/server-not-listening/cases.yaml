- name: a variable switches the webhooks off
  callers: [admission, conversion]
  edit: |
    Deployment: args: ++ env: [{name: ENABLE_WEBHOOKS, value: "false"}]
  level: warning
  at: |
    Deployment: ENABLE_WEBHOOKS
    Caller: name: widgets-webhook
- name: the switch is for one webhook of several
  edit: |
    Deployment: - --webhook-port ++ - --enable-pod-webhook=false
  level: quiet
- name: the port is bound to the loopback address
  edit: |
    Deployment: --webhook-port=9443 => --webhook-bind-address=127.0.0.1:9443
  level: warning
  at: "Deployment: 127.0.0.1"
- name: a proxy takes the same port on the pod's address
  edit: |
    Deployment: --webhook-port=9443 => --webhook-bind-address=127.0.0.1:9443
    Deployment: - name: manager ++ - {name: proxy, image: example.com/proxy:1, args: ["--listen=$(IP):9443"]}
  level: quiet
- name: the scaffold takes only the exact word for off
  edit: |
    Deployment: args: ++ env: [{name: ENABLE_WEBHOOKS, value: "False"}]
  level: quiet
- name: a flag is read as Go reads a boolean
  edit: |
    Deployment: - --webhook-port ++ - --enable-webhooks=0
  level: warning
  at: |
    Deployment: --enable-webhooks
- name: a switch without a value is true
  edit: |
    Deployment: - --webhook-port ++ - --disable-webhooks
  level: warning
  at: |
    Deployment: --disable-webhooks
- name: a boolean flag takes no value from the next word
  edit: |
    Deployment: - --webhook-port ++ - --enable-webhooks false
  level: quiet
- name: a negative port
  callers: [admission, conversion]
  edit: |
    Deployment: --webhook-port=9443 => --webhook-port=-1
  level: warning
  at: |
    Deployment: --webhook-port
    Caller: name: widgets-webhook
- name: a negative port as a word of its own
  edit: |
    Deployment: --webhook-port=9443 => --webhook-port -1
  level: warning
  at: |
    Deployment: --webhook-port
- name: a later flag gives the port again
  edit: |
    Deployment: - --webhook-port ^^ - --webhook-port=-1
  level: quiet
- name: the port 0 is controller-runtime's default
  edit: |
    Deployment: --webhook-port=9443 => --webhook-port=0
  level: quiet
- name: the address 0
  edit: |
    Deployment: --webhook-port=9443 => --webhook-bind-address=0
  level: warning
  at: |
    Deployment: --webhook-bind-address
- name: only the metrics are off
  edit: |
    Deployment: - --webhook-port ++ - --metrics-bind-address=0
    Deployment: - --webhook-port ++ - --webhook-metrics-port=-1
  level: quiet
- name: the secure port of an API is 0
  with: [api-service]
  edit: |
    Deployment: --secure-port=9443 => --secure-port=0
    Deployment: 9443 => 8443
    Service: 9443 => 8443
  level: warning
  at: |
    Deployment: --secure-port
