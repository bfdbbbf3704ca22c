{{- range $name, $role := .Values.roles }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $.Release.Name }}-{{ $name }}
spec:
  replicas: {{ $role.replicas }}
  selector:
    matchLabels:
      app.kubernetes.io/instance: {{ $.Release.Name }}
      app.kubernetes.io/component: {{ $name }}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: plumecast
        app.kubernetes.io/instance: {{ $.Release.Name }}
        app.kubernetes.io/component: {{ $name }}
      annotations:
        checksum/settings: {{ $.Values.settings | sha256sum | quote }}
        {{- if eq $name "api" }}
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
        {{- end }}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set PLUMECAST_API_PORT and the like, and an unknown setting is an error.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      nodeSelector: {{ $role.nodeSelector | default dict | toJson }}
      tolerations: {{ $role.tolerations | default list | toJson }}
      containers:
        - name: {{ $name }}
          image: {{ $role.image | default $.Values.image | quote }}
          args: {{ toJson $role.args }}
          workingDir: /settings
          envFrom:
            - secretRef: { name: {{ $.Values.existingSecret | quote }} }
          env:
            - { name: PLUMECAST_HOME, value: /tmp/home }
            - { name: PLUMECAST_HEARTBEAT_FILE, value: /tmp/alive }
            {{- range $variable, $value := $role.env }}
            - { name: {{ $variable | quote }}, value: {{ $value | quote }} }
            {{- end }}
          resources: {{ $role.resources | default dict | toJson }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: settings, mountPath: /settings, readOnly: true }
            - { name: tmp, mountPath: /tmp }
          {{- if eq $name "api" }}
          ports:
            - { name: http, containerPort: 8000 }
          # Not /readyz: before the first forecast, the API must still take measurements and show why it waits.
          readinessProbe: &probe
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          livenessProbe: *probe
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 5, failureThreshold: 120 }
          {{- else }}
          livenessProbe:
            exec: &alive
              command: [sh, -c, "find /tmp/alive -mmin -1 | grep -q ."]
            periodSeconds: 30
          startupProbe: { exec: *alive, periodSeconds: 5, failureThreshold: 120 }
          {{- end }}
      volumes:
        - { name: settings, configMap: { name: {{ $.Release.Name }}-settings } }
        - { name: tmp, emptyDir: {} }
{{- end }}
