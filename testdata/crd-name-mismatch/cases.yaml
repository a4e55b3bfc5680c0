- name: named after the singular
  edit: |
    CRD: name: widgets.example.com => name: widget.example.com
  level: error
  at: |
    CRD: name: widget.example.com
    CRD: plural: widgets
- name: an irregular plural
  with: [conversion]
  edit: |
    CRD: name: widgets.example.com => name: widgetry.example.com
    CRD: plural: => plural: widgetry
  level: quiet
