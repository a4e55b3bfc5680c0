- name: the kubelet's port on the host's network
  edit: |
    *: 9443 => 10250
    Deployment: serviceAccountName: ++ hostNetwork: true
  fix:
    edit: |
      Deployment: hostNetwork: =>
  level: error
  at: |
    Deployment: containerPort: 10250
    Deployment: hostNetwork: true
- name: another workload takes the same port
  with: [dashboard]
  edit: |
    Deployment/widgets-controller: serviceAccountName: ++ hostNetwork: true
    Deployment/dashboard: containerPort: 8080 => containerPort: 8080, hostPort: 9443
  level: warning
  at: |
    Deployment/widgets-controller: containerPort: 9443
    Deployment/dashboard: hostPort: 9443
- name: the kubelet's number is free inside a pod
  edit: |
    *: 9443 => 10250
  level: quiet
