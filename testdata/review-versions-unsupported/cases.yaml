- name: the resource's version in place of the review's
  callers: [admission, conversion]
  edit: |
    Caller: ReviewVersions: [v1] => ReviewVersions: [v1alpha1]
  level: error
  at: "Caller: ReviewVersions"
- name: none
  edit: |
    Webhooks: admissionReviewVersions: =>
  level: error
  at: "Webhooks: name: validate"
- name: an unknown version beside a known one
  edit: |
    Caller: ReviewVersions: [v1] => ReviewVersions: [v2, v1beta1]
  level: quiet
