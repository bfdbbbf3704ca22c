# Every API process reports the same shared series, so these take their max or min, never their sum.
groups:
  - name: plumecast
    rules:
      - alert: PlumecastDown
        expr: absent(up{job="plumecast"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No API process answers."
          runbook: docs/runbook.md#plumecastdown

      - alert: PlumecastDependencyDown
        expr: max by (dependency) (plumecast_dependency_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The {{ $labels.dependency }} is down."
          runbook: docs/runbook.md#plumecastdependencydown

      - alert: PlumecastForecastOld
        expr: min(plumecast_forecast_age_seconds) > 2 * 3600
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "No forecast has been issued for two hours."
          runbook: docs/runbook.md#plumecastforecastold

      - alert: PlumecastDegraded
        expr: max(plumecast_degraded) == 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Warnings may be missed."
          runbook: docs/runbook.md#plumecastdegraded

      - alert: PlumecastDeliveryStuck
        expr: max(plumecast_delivery_wait_seconds) > 900
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "A message has waited for over 15 minutes."
          runbook: docs/runbook.md#plumecastdeliverystuck

      - alert: PlumecastJobFailing
        expr: max by (name) (plumecast_job_failed) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "The {{ $labels.name }} job keeps failing."
          runbook: docs/runbook.md#plumecastjobfailing

      - alert: PlumecastQueueBacklog
        expr: max by (queue) (plumecast_queue_depth{queue=~"cycle|alerts"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Jobs wait on the {{ $labels.queue }} queue."
          runbook: docs/runbook.md#plumecastqueuebacklog

      - alert: PlumecastFeedDown
        expr: max by (feed) (plumecast_feed_up) == 0
        for: 3h
        labels: { severity: warning }
        annotations:
          summary: "Feed {{ $labels.feed }} has had problems for three hours."
          runbook: docs/runbook.md#plumecastfeeddown

      - alert: PlumecastAnalyserSilent
        expr: min by (station, pollutant) (plumecast_measurement_age_seconds) > 12 * 3600 < 30 * 86400
        for: 30m
        labels: { severity: info }
        annotations:
          summary: "{{ $labels.station }} has sent no {{ $labels.pollutant }} for 12 hours."
          runbook: docs/runbook.md#plumecastanalysersilent

      - alert: PlumecastAnalyserDrift
        expr: max by (station, variable) (plumecast_drift_flagged{scope="station"})
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.variable }} at {{ $labels.station }} has drifted by itself."
          runbook: docs/runbook.md#plumecastanalyserdrift

      - alert: PlumecastNetworkDrift
        expr: max by (variable) (plumecast_drift_network{variable=~"(pm10|pm25|no|no2|o3)(_error)?"}) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.variable }} has drifted across the network."
          runbook: docs/runbook.md#plumecastnetworkdrift

      - alert: PlumecastDriftTestsOld
        expr: min(plumecast_drift_age_seconds) > 2 * 86400
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "The drift tests have not run for two days."
          runbook: docs/runbook.md#plumecastdrifttestsold

      - alert: PlumecastSkillLost
        expr: >-
          max by (pollutant) (plumecast_skill_ratio{leads="all", rival="persistence"}) > 1
          and on (pollutant) max by (pollutant) (plumecast_skill_hours{leads="all"}) > 5000
        for: 6h
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.pollutant }} forecasts are worse than persistence."
          runbook: docs/runbook.md#plumecastskilllost

      - alert: PlumecastCoverageLow
        expr: >-
          max by (pollutant) (plumecast_skill_coverage{leads="all"}) < 0.6
          and on (pollutant) max by (pollutant) (plumecast_skill_hours{leads="all"}) > 5000
        for: 6h
        labels: { severity: warning }
        annotations:
          summary: "The 80 % interval of {{ $labels.pollutant }} covers under 60 %."
          runbook: docs/runbook.md#plumecastcoveragelow
