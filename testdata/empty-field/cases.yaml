- name: a container's port
  edit: |
    Deployment: containerPort: => containerPort:
  level: error
  at: "Deployment: containerPort"
- name: a targetPort, which has a default
  edit: |
    Service: port: 443 => port: 9443
    Service: targetPort: => targetPort:
    Caller: namespace: ++ port: 9443
  callers: [admission]
  level: quiet
- name: a template reads a key that was renamed
  files:
    chart/Chart.yaml: "{apiVersion: v2, name: gears, version: 1.0.0}"
    chart/values.yaml: "serverPort: 9443"
    chart/templates/all.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: gears}
      spec:
        selector: {app: gears}
        ports:
          - {port: 443, targetPort: https}
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: gears}
      spec:
        selector:
          matchLabels: {app: gears}
        template:
          metadata:
            labels: {app: gears}
          spec:
            containers:
              - name: server
                image: gears
                ports:
                  - name: https
                    containerPort: {{ .Values.port }}
      ---
      apiVersion: apiregistration.k8s.io/v1
      kind: APIService
      metadata: {name: v1.gears.example.com}
      spec:
        group: gears.example.com
        version: v1
        groupPriorityMinimum: 100
        versionPriority: 100
        insecureSkipTLSVerify: true
        service:
          name: gears
          namespace: {{ .Release.Namespace }}
  level: error
  at: |
    chart/templates/all.yaml: .Values.port
    chart/values.yaml: serverPort
