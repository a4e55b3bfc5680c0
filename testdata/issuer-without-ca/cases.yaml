- name: an ACME issuer
  callers: all
  edit: |
    Issuer: selfSigned: => acme: {server: "https://acme.example.com"}
  level: error
  at: |
    Certificate: name: widgets-selfsigned
    Issuer: acme:
