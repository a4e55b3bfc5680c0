- name: a Service's name with a dot
  edit: |
    *: widgets-webhook => widgets.webhook
  level: error
  at: "Service: name: widgets.webhook"
- name: a Service's name of 64 characters
  edit: |
    *: widgets-webhook => a-release-with-a-long-name-widgets-controller-manager-webhook-64
  level: error
  at: "Service: name: a-release"
- name: a container port's name of 16 characters
  edit: |
    Deployment: name: webhook => name: admission-server
  fix: undo
  level: error
  at: "Deployment: name: admission-server"
- name: an APIService that is not named after its version and group
  with: [api-service]
  edit: |
    APIService: version: v1 => version: v2
  level: error
  at: "APIService: name: v1.stats.example.com"
- name: a port name of fifteen characters
  edit: |
    Deployment: - name: webhook => - name: webhook-servers
  level: quiet
- name: OLM v1 replaces the dots of a deployment's name in its Service
  base: olm
  args: --olm-version 1
  edit: |
    CSV: widgets-controller => widgets.controller
  level: quiet
- name: OLM v1 cuts the name of its Service
  base: olm
  args: --olm-version 1
  edit: |
    CSV: widgets-controller => widgets-controller-for-all-the-widgets-that-are-in-this-cluster
  level: quiet
