- name: a second document
  base: olm
  add: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: first}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: second}
  level: warning
  at: |
    ConfigMap/second: name: second
    ConfigMap/first: name: first
- name: a comment above the separator hides the CRD
  base: olm
  edit: |
    CRD: apiVersion: ^^ ---
  fix: undo
  level: error
  at: |
    CRD: name: widgets.example.com
    CRD: # OLM overwrites
  says: remove the `---`
- name: a list
  base: olm
  add: |
    apiVersion: v1
    kind: List
    items:
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
  level: warning
  at: |
    List: name: settings
    List: kind: List
- name: separators around the only document
  base: olm
  edit: |
    CSV: apiVersion: ^^ ---\n# generated
    CSV: spec: ++ ---
  level: quiet
- name: OLM v1 reads every document
  base: olm
  args: --olm-version 1
  edit: |
    CRD: apiVersion: ^^ ---
  level: quiet
