- name: the served certificate has expired
  callers: all
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %EXPIRED_LEAF%
  level: error
  at: "Secret: tls.crt:"
- name: it is not valid yet
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %FUTURE_LEAF%
  level: error
  at: "Secret: tls.crt:"
  says: not valid before
- name: the CA has expired
  with: [admission, inline-ca]
  edit: |
    Secret: %LEAF% => %LEAF_OF_EXPIRED_CA%
    Caller: %CA% => %EXPIRED_CA%
  level: error
  at: "Caller: caBundle:"
- name: it will have expired at the given moment
  with: [admission, inline-ca]
  args: --now 2200-01-01
  level: error
  at: "Caller: caBundle:"
- name: a controller may renew it
  with: [admission, inline-ca, may-patch-callers]
  edit: |
    Secret: %LEAF% => %EXPIRED_LEAF%
  level: warning
  at: "Secret: tls.crt:"
- name: an old CA stays beside the current one
  with: [inline-ca]
  edit: |
    Caller: %CA% => %EXPIRED_AND_CURRENT_CA%
  level: quiet
- name: the chart made it after the run began
  with: [inline-ca]
  edit: |
    Secret: %LEAF% => %FRESH_LEAF%
    Caller: %CA% => %FRESH_LEAF%
  level: quiet
