apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-settings
data:
  plumecast.toml: {{ .Values.settings | quote }}
