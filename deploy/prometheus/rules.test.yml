# promtool test rules rules.test.yml. Each rule has series that must fire it, and series that must not.
rule_files: [rules.yml]
tests:
  - name: PlumecastDown fires
    interval: 1m
    input_series:
      - { series: 'up{job="plumecast"}', values: 0+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDown", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastDown is quiet
    interval: 1m
    input_series:
      - { series: 'up{job="plumecast",instance="a"}', values: 0+0x400 }
      - { series: 'up{job="plumecast",instance="b"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDown", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastDependencyDown fires
    interval: 1m
    input_series:
      - { series: 'plumecast_dependency_up{dependency="redis"}', values: 0+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDependencyDown", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastDependencyDown is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_dependency_up{dependency="redis"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDependencyDown", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastForecastOld fires
    interval: 1m
    input_series:
      - { series: 'plumecast_forecast_age_seconds{station="a"}', values: 7300+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastForecastOld", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastForecastOld is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_forecast_age_seconds{station="a"}', values: 7300+0x400 }
      - { series: 'plumecast_forecast_age_seconds{station="b"}', values: 4500+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastForecastOld", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastDegraded fires
    interval: 1m
    input_series:
      - { series: 'plumecast_degraded', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDegraded", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastDegraded is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_degraded', values: 0+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDegraded", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastDeliveryStuck fires
    interval: 1m
    input_series:
      - { series: 'plumecast_delivery_wait_seconds', values: 1000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDeliveryStuck", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastDeliveryStuck is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_delivery_wait_seconds', values: 60+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDeliveryStuck", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastJobFailing fires
    interval: 1m
    input_series:
      - { series: 'plumecast_job_failed{name="train"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastJobFailing", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastJobFailing is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_job_failed{name="train"}', values: 0+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastJobFailing", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastQueueBacklog fires
    interval: 1m
    input_series:
      - { series: 'plumecast_queue_depth{queue="cycle"}', values: 3+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastQueueBacklog", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastQueueBacklog is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_queue_depth{queue="long"}', values: 3+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastQueueBacklog", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastFeedDown fires
    interval: 1m
    input_series:
      - { series: 'plumecast_feed_up{feed="eea"}', values: 0+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastFeedDown", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastFeedDown is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_feed_up{feed="eea"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastFeedDown", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastAnalyserSilent fires
    interval: 1m
    input_series:
      - { series: 'plumecast_measurement_age_seconds{station="a",pollutant="o3"}', values: 50000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastAnalyserSilent", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastAnalyserSilent is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_measurement_age_seconds{station="a",pollutant="o3"}', values: 9000000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastAnalyserSilent", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastAnalyserDrift fires
    interval: 1m
    input_series:
      - { series: 'plumecast_drift_flagged{station="a",variable="no2",test="stuck",scope="station"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastAnalyserDrift", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastAnalyserDrift is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_drift_flagged{station="a",variable="no2",test="mmd",scope="network"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastAnalyserDrift", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastNetworkDrift fires
    interval: 1m
    input_series:
      - { series: 'plumecast_drift_network{variable="no2"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastNetworkDrift", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastNetworkDrift is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_drift_network{variable="temperature"}', values: 1+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastNetworkDrift", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastDriftTestsOld fires
    interval: 1m
    input_series:
      - { series: 'plumecast_drift_age_seconds', values: 200000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDriftTestsOld", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastDriftTestsOld is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_drift_age_seconds', values: 90000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastDriftTestsOld", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastSkillLost fires
    interval: 1m
    input_series:
      - { series: 'plumecast_skill_ratio{pollutant="o3",leads="all",rival="persistence"}', values: 1.2+0x400 }
      - { series: 'plumecast_skill_hours{pollutant="o3",leads="all"}', values: 8000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastSkillLost", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastSkillLost is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_skill_ratio{pollutant="o3",leads="all",rival="persistence"}', values: 1.2+0x400 }
      - { series: 'plumecast_skill_hours{pollutant="o3",leads="all"}', values: 40+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastSkillLost", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
  - name: PlumecastCoverageLow fires
    interval: 1m
    input_series:
      - { series: 'plumecast_skill_coverage{pollutant="o3",leads="all"}', values: 0.5+0x400 }
      - { series: 'plumecast_skill_hours{pollutant="o3",leads="all"}', values: 8000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastCoverageLow", alertstate="firing"})', eval_time: 390m, exp_samples: [{ labels: "{}", value: 1 }] }
  - name: PlumecastCoverageLow is quiet
    interval: 1m
    input_series:
      - { series: 'plumecast_skill_coverage{pollutant="o3",leads="all"}', values: 0.78+0x400 }
      - { series: 'plumecast_skill_hours{pollutant="o3",leads="all"}', values: 8000+0x400 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="PlumecastCoverageLow", alertstate="firing"})', eval_time: 390m, exp_samples: [] }
