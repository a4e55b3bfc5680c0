- name: a required CRD
  base: olm
  args: --olm-version 1
  edit: |
    CSV: owned: ++ required: [{name: axles.other.test, kind: Axle, version: v1}]
  level: error
  at: |
    CSV: required:
- name: a required CRD under OLM v0, which is the default
  base: olm
  edit: |
    CSV: owned: ++ required: [{name: axles.other.test, kind: Axle, version: v1}]
  level: quiet
- name: a package in the dependencies
  base: olm
  args: --olm-version 1
  files:
    metadata/needs.yaml: |
      dependencies:
        - {type: olm.package, value: {packageName: axles, version: ">1.0.0"}}
  says: declares a dependency
  level: error
  at: |
    metadata/needs.yaml: olm.package
- name: a constraint in the properties
  base: olm
  args: --olm-version 1
  files:
    metadata/properties.yaml: |
      properties:
        - {type: olm.constraint, value: {cel: {rule: "true"}}}
  level: error
  at: |
    metadata/properties.yaml: olm.constraint
- name: a property in the annotation
  base: olm
  args: --olm-version 1
  edit: |
    CSV: alm-examples: ++ olm.properties: '[{"type": "olm.gvk.required", "value": {}}]'
  level: error
  at: |
    CSV: olm.properties
- name: properties that say what the bundle provides
  base: olm
  args: --olm-version 1
  files:
    metadata/properties.yaml: |
      properties:
        - {type: olm.gvk, value: {group: example.com, kind: Widget, version: v1}}
  edit: |
    CSV: alm-examples: ++ olm.properties: '[{"type": "olm.maxOpenShiftVersion", "value": "4.20"}]'
  level: quiet
