bases: [apps/widgets.yaml]
repositories: [{name: r, url: a.example.com, oci: true}]
templates: {t: {chart: ./apps, values: ["apps/{{ .Release.Name }}.yaml"]}}
defaultInherit: t
helmfiles: ["apps/*.yaml"]
releases:
- {name: widgets, inherit: [{template: t, except: [set]}], values: [{a: b}], set: [{name: "a[0]", value: "b,c"}]}
- {name: b, chart: "r/b:1", secrets: [a]}
