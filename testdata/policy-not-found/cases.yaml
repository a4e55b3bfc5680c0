- name: the only policy has another name
  with: [bound-policy]
  edit: |
    ValidatingAdmissionPolicyBinding: policyName: => policyName: widgets-teeth
  level: warning
  at: |
    ValidatingAdmissionPolicyBinding: policyName:
    ValidatingAdmissionPolicy: name: teeth
- name: a policy from elsewhere
  with: [bound-policy]
  drop: [ValidatingAdmissionPolicy]
  level: note
  at: "ValidatingAdmissionPolicyBinding: policyName:"
- name: two bindings of one policy
  with: [bound-policy]
  add: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: teeth-audit}
    spec: {policyName: teeth, validationActions: [Audit]}
  level: quiet
