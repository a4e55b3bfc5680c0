- name: named after the singular
  edit: |
    CRD: name: widgets.example.com => name: widget.example.com
  level: error
  at: |
    CRD: name: widget.example.com
    CRD: plural: widgets
