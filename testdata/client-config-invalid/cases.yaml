- name: a plain http url
  callers: [admission, conversion, admission-v1beta1]
  edit: |
    Caller: service: => url: http://hooks.example.com
  level: error
  at: "Caller: url:"
- name: a url with a query
  with: [admission]
  edit: |
    Caller: service: => url: https://hooks.example.com/?strict=1
  level: error
  at: "Caller: url:"
- name: both a url and a service
  callers: [admission, conversion, extension]
  edit: |
    Caller: service: ++ url: https://hooks.example.com
  level: error
  at: "Caller: url:"
- name: a service without a namespace
  callers: all
  edit: |
    Caller: namespace: =>
  level: error
  at: "Caller: service:"
- name: a path without its slash
  with: [admission]
  edit: |
    Caller: /validate => validate
  level: error
  at: "Caller: path: validate"
- name: a caBundle on an APIService that skips verification
  with: [api-service, inline-ca]
  edit: |
    APIService: service: ++ insecureSkipTLSVerify: true
  level: error
  at: "APIService: insecureSkipTLSVerify"
- name: a url whose port is not a number
  with: [admission]
  edit: |
    Caller: service: => url: https://hooks.example.com:https/validate
  level: error
  at: "Caller: url:"
- name: a url with a port and an escaped path
  with: [admission]
  drop: [Service, Deployment, Certificate, Issuer]
  edit: |
    Caller: annotations: =>
    Caller: service: => url: https://hooks.example.com:8443/a%20b
  level: quiet
