"""The job queues' names in Redis."""

import redis

# Each queue has a thread in every worker, so nothing waits for work of another kind.
QUEUES = {
    "cycle": "cycle",
    "alerts": "alerts",
    "checks": "checks",
    "backfill": "long",
    "train": "long",
    "workbench": "long",
}
QUEUE_NAMES = tuple(dict.fromkeys(QUEUES.values()))


def namespace(prefix: str) -> str:
    return f"{prefix}:jobs"


def depths(client: redis.Redis, prefix: str) -> dict[str, int]:
    """Messages that no worker has taken yet. Dramatiq keeps their ids in one list for each queue."""
    pipeline = client.pipeline(transaction=False)
    for queue in QUEUE_NAMES:
        pipeline.llen(f"{namespace(prefix)}:{queue}")
    return dict(zip(QUEUE_NAMES, pipeline.execute(), strict=True))
