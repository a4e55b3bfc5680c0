- name: two match conditions of one name
  edit: |
    Webhooks: sideEffects: ++ matchConditions:\n  - {name: big, expression: "true"}\n  - {name: big, expression: "false"}
  fix:
    edit: |
      Webhooks: big, expression: "false" => small, expression: "false"
  level: error
  at: 'Webhooks: expression: "false"'
  says: webhooks[0].matchConditions
- name: a match condition without an expression
  edit: |
    Webhooks: sideEffects: ++ matchConditions: [{name: big}]
  level: error
  at: "Webhooks: matchConditions:"
  says: webhooks[0].matchConditions[0].expression
- name: two values of a selector in one string
  edit: |
    Webhooks: sideEffects: ++ objectSelector:\n  matchExpressions:\n    - {key: tier, operator: In, values: ["a,b"]}
  level: error
  at: "Webhooks: a,b"
- name: a priority out of range
  with: [api-service]
  edit: |
    APIService: versionPriority: => versionPriority: 1001
  level: error
  at: "APIService: versionPriority:"
- name: a warning on a version that is not deprecated
  edit: |
    CRD: storage: false ++ deprecationWarning: use v1
  level: error
  at: "CRD: deprecationWarning:"
- name: an operation of a policy in lower case
  with: [admission-policy]
  edit: |
    ValidatingAdmissionPolicy: [CREATE] => [create]
  level: error
  at: "ValidatingAdmissionPolicy: [create]"
- name: two mounts at one path
  edit: |
    Deployment: volumeMounts: => volumeMounts:\n  - {name: certs, mountPath: /certs}\n  - {name: certs, mountPath: /certs, readOnly: true}
  level: error
  at: "Deployment: readOnly: true"
- name: a label that is too long
  edit: |
    Service: namespace: ++ labels: {chart: widgets-0123456789-0123456789-0123456789-0123456789-0123456789-01}
  level: error
  at: "Service: labels:"
- name: a label of the greatest length
  edit: |
    Service: namespace: ++ labels: {chart: widgets-0123456789-0123456789-0123456789-0123456789-0123456789}
  level: quiet
- name: a value that a later step fills in
  edit: |
    Service: namespace: ++ labels: {version: "${VERSION}"}
  level: quiet
- name: pods that no webhook leads to
  with: [dashboard]
  edit: |
    Deployment/dashboard: containerPort: 8080 => containerPort: 80800
  level: quiet
- name: an object that a cluster has accepted
  with: [admission, dump]
  edit: |
    Deployment: image: ++ imagePullPolicy: Sometimes
  level: quiet
- name: an image that an operator fills in
  edit: |
    Deployment: image: => image: ""
  level: quiet
