- name: a name that the container lacks
  with: [probes]
  edit: |
    Deployment: port: health => port: healthz
  level: error
  at: |
    Deployment: readinessProbe
    Deployment: ports:
- name: the flag moved the health server
  with: [probes]
  edit: |
    Deployment: =:8081 => =:9440
  level: warning
  at: |
    Deployment: readinessProbe
    Deployment: --health-probe-bind-address
- name: the probe goes to the webhook's own port
  with: [probes]
  edit: |
    Deployment: port: health => port: 9443
  level: quiet
- name: a second health server that no flag shows
  with: [probes]
  edit: |
    Deployment: readinessProbe: ++ livenessProbe: {httpGet: {port: 8082}}
  level: quiet
- name: the health server is off
  with: [probes]
  says: set the health server to the probe's port
  edit: |
    Deployment: =:8081 => =0
  level: warning
  at: |
    Deployment: readinessProbe
    Deployment: --health-probe-bind-address
- name: an empty address turns it off too
  with: [probes]
  edit: |
    Deployment: =:8081 => =
  level: warning
  at: |
    Deployment: readinessProbe
- name: the health server is off, and nothing probes it
  edit: |
    Deployment: - --webhook-port ++ - --health-probe-bind-address=0
  level: quiet
