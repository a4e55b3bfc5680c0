apiVersion: v1
kind: Pod
metadata:
  name: a
  namespace: a
  uid: "1"
  resourceVersion: "1"
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1beta1"}'}
  managedFields: [{apiVersion: v1, manager: a, operation: Apply, time: "2026-01-01T00:00:00Z"}]
status:
  conditions: [{type: Ready, status: "False"}]
  containerStatuses: [{name: a, state: {waiting: {reason: CrashLoopBackOff, message: a}}}]
---
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: a}
spec: {rules: [{match: {any: [{resources: {kinds: [policy/v1beta1/PodDisruptionBudget]}}]}}]}
