- name: the name lacks its prefix
  base: olm
  edit: |
    CSV: deploymentName: widgets-controller => deploymentName: controller
  level: error
  at: |
    CSV: deploymentName: controller
    CSV: - name: widgets-controller
- name: the deployment and the definitions are renamed together
  base: olm
  edit: |
    CSV: widgets-controller => controller
  level: quiet
- name: under OLM v1
  base: olm
  args: --olm-version 1
  edit: |
    CSV: deploymentName: => deploymentName: controller
  level: error
  at: |
    CSV: deploymentName: controller
