# hooklint:ignore api-removed,api-deprecated A reason.
resources: [../crd, "https://example.com/a?ref=1"] # hooklint:ignore render-error
configMapGenerator: [{name: a, files: [a=manager_webhook_patch.yaml]}]
transformers: ["{\"apiVersion\": \"builtin\", \"path\": \"a\"}"]
helmCharts: [{name: a, version: "1", repo: r}]
