- name: the value only declares the port
  files:
    chart/Chart.yaml: "{apiVersion: v2, name: gears, version: 1.0.0}"
    chart/values.yaml: "port: 9443"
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
  fix:
    edit: |
      Deployment/gears: image: ++ args: ["--secure-port={{ .Values.port }}"]
  level: warning
  at: |
    chart/templates/all.yaml: containerPort
    chart/templates/all.yaml: targetPort
  says: with port=10443
- name: a flag passes it to the server
  files:
    chart/Chart.yaml: "{apiVersion: v2, name: gears, version: 1.0.0}"
    chart/values.yaml: "port: 9443"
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
                args: ["--secure-port={{ .Values.port }}"]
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
  level: quiet
