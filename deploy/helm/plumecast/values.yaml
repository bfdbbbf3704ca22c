# Built from deploy/Dockerfile, and pushed where your cluster can pull it.
image: ""
# A Secret with PLUMECAST_DATABASE_URL, PLUMECAST_REDIS_URL and any other variable that is secret.
existingSecret: ""
# The text of plumecast.toml. With none, the demo record is replayed.
settings: ""

# A role can also have its own `image`, `env`, `nodeSelector` and `tolerations`, for instance to use a GPU.
roles:
  api:
    replicas: 2
    args: [api]
    resources: { requests: { cpu: 250m, memory: 512Mi }, limits: { memory: 1Gi } }
  scheduler:
    replicas: 1
    args: [scheduler]
    # It runs the jobs itself while Redis or the workers are down.
    resources: { requests: { cpu: 100m, memory: 512Mi }, limits: { memory: 4Gi } }
  worker:
    replicas: 2
    args: [worker, --queue, cycle, --queue, alerts, --queue, checks]
    env: { OMP_NUM_THREADS: "1" }
    resources: { requests: { cpu: "1", memory: 1Gi }, limits: { memory: 3Gi } }
  trainer:
    replicas: 1
    args: [worker, --queue, long]
    env: { OMP_NUM_THREADS: "2" }
    resources: { requests: { cpu: 500m, memory: 2Gi }, limits: { memory: 8Gi } }
