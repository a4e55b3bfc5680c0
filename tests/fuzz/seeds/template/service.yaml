1.2.3
>=1.0 <2 || ^0.3.x, 1.1 - 1.4
{{- define "name" -}}{{ printf "%s-webhook" .Release.Name | trunc 63 }}{{- end }}
{{- /* a comment */ -}}
{{- if and .Values.webhook.enabled (eq .Values.mode "shared") }}
{{- $port := .Values.port | default 443 }}
name: {{ include "name" . }}
{{- with .Values.service }}
port: {{ .port }} {{ $port }} {{ $.Values.a.b }}
{{- else if not .Values.off }}
{{- range $key, $value := .Values.labels }}{{ $key }}: {{ $value | quote }}{{ end }}
{{- end }}
{{- end }}
