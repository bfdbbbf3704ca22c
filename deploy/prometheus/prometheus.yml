global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files:
  - rules.yml

scrape_configs:
  - job_name: plumecast
    # Each API container by itself, since request counts are its own.
    dns_sd_configs:
      - names: [api]
        type: A
        port: 8000
