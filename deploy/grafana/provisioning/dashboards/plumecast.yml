apiVersion: 1
providers:
  - name: Plumecast
    type: file
    options:
      path: /etc/grafana/dashboards
