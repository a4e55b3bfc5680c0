- name: a string that holds no mapping
  add: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      runtimeEnvYAML: |
        - numpy
  fix:
    edit: |
      RayJob: - numpy => pip: [numpy]
  level: error
  at: |
    RayJob: - numpy
    RayJob: runtimeEnvYAML
- name: a string that holds one
  add: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      runtimeEnvYAML: |
        pip: [numpy]
  level: quiet
- name: the samples of a CSV are no JSON
  base: olm
  edit: |
    CSV: "Widget", => "Widget"
  level: error
  at: |
    CSV: "sample"
    CSV: alm-examples
