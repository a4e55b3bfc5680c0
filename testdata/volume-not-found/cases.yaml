- name: a patch renamed the volume and left its mount
  edit: |
    Deployment: volumes: => volumes: [{name: serving, secret: {secretName: widgets-tls}}]
  level: error
  at: |
    Deployment: - name: certs
    Deployment: name: serving
- name: a StatefulSet's claim is a volume
  edit: |
    Deployment: - name: certs ++ - {name: data, mountPath: /data}
    Deployment: replicas: ++ volumeClaimTemplates: [{metadata: {name: data}}]
    Deployment: kind: Deployment => kind: StatefulSet
  level: quiet
