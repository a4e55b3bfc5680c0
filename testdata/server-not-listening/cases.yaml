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
