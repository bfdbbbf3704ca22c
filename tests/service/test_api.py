from datetime import datetime

import pytest
from prometheus_client.parser import text_string_to_metric_families
from pydantic import TypeAdapter
from starlette.testclient import TestClient

from plumecast_core import replies
from plumecast_core.deployment import open_deployment
from plumecast_core.hours import HOUR, stamp
from plumecast_core.settings import Settings
from plumecast_service.app import create_app
from plumecast_service.routes.operations import HealthReply
from plumecast_service.routes.stations import ObservationsReply
from plumecast_workers import replay
from plumecast_workers.jobs import Jobs
from tests.support import synthetic
from tests.support.driving import next_hour, run_due


@pytest.fixture(scope="module")
def api(folder, tmp_path_factory):
    deployment = open_deployment(
        Settings(home=tmp_path_factory.mktemp("home"), data=folder, steps=5, units=8, members=1)
    )
    replay.begin(deployment)
    run_due(Jobs(deployment))
    return TestClient(create_app(deployment))


@pytest.mark.parametrize(
    ("path", "shape"),
    [
        ("/v1/stations?near=48.7,9.1", list[replies.StationReply]),
        ("/v1/stations/001", replies.StationReply),
        ("/v1/stations/001/forecast", replies.ForecastReply),
        ("/v1/forecasts", list[replies.ForecastReply]),
        ("/v1/stations/001/explanation?pollutant=o3", replies.ExplanationReply),
        ("/v1/stations/001/explanation?pollutant=no&lead=48", replies.ExplanationReply),
        ("/v1/stations/park/observations", ObservationsReply),
        ("/v1/models", list[replies.ModelReply]),
        ("/healthz", HealthReply),
        ("/readyz", HealthReply),
    ],
)
def test_replies_have_exactly_their_documented_shape(api, path, shape):
    reply = api.get(path)
    assert TypeAdapter(shape).validate_json(reply.content, strict=True) == reply.json()


def test_a_forecast_covers_48_true_hours_of_what_the_station_measures(api):
    forecast = api.get("/v1/stations/002/forecast").json()
    issue = datetime.fromisoformat(forecast["issued_at"])
    assert forecast["time"] == [stamp(issue + lead * HOUR) for lead in range(48)]
    assert (issue.year, forecast["replay"], forecast["stale"], list(forecast["pollutants"])) == (
        2024,
        True,
        False,
        ["no", "no2"],
    )
    assert set(forecast["indices"]["european"]["dominant"]) == {"no2"}
    assert api.get("/v1/models").json()[0]["data_end"] == forecast["issued_at"]


def test_each_explanation_adds_up_to_the_value_that_was_served(api):
    served = api.get("/v1/stations/park/forecast").json()["pollutants"]["o3"]["value"]
    for lead in (1, 24, 48, None):
        reply = api.get(
            "/v1/stations/park/explanation", params={"pollutant": "o3"} | ({"lead": lead} if lead else {})
        ).json()
        assert reply["value"] == (served[lead - 1] if lead else max(served))
        assert reply["baseline"] + sum(each["value"] for each in reply["contributions"]) + reply[
            "remainder"
        ] == pytest.approx(reply["value"])
        assert abs(reply["remainder"]) < 0.15


def test_observations_end_at_the_replays_present(api):
    now = datetime.fromisoformat(api.get("/healthz").json()["now"])
    reply = api.get(
        "/v1/stations/001/observations", params={"start": stamp(now - 2 * HOUR), "end": stamp(now + 2 * HOUR)}
    ).json()
    assert reply["values"]["o3"] == [*synthetic.observations(now - 2 * HOUR, 2)["o3"][:2], None, None]


def test_the_nearest_station_and_geojson(api):
    (feature,) = api.get("/v1/stations?near=48.74,9.11&limit=1&format=geojson").json()["features"]
    assert (feature["id"], feature["geometry"]["coordinates"]) == ("park", [9.1, 48.74])
    assert feature["properties"]["distance_km"] == pytest.approx(0.733, abs=0.001)


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/v1/stations/1/forecast", 404, "no station '1'"),
        ("/v1/stations/002/explanation?pollutant=o3", 404, "does not measure o3; it has no, no2"),
        ("/v1/stations/002/explanation?pollutant=co2", 422, "pollutant: Input should be"),
        ("/v1/stations/002/explanation", 422, "pollutant: Field required"),
        ("/v1/stations/002/explanation?pollutant=no&lead=49", 422, "lead:"),
        ("/v1/stations/002/forecast?issued_at=yesterday", 422, "issued_at:"),
        ("/v1/stations/002/forecast?issued_at=2024-03-01T00:30:00Z", 422, "start of an hour"),
        ("/v1/stations/002/forecast?issued_at=0001-01-01T00:00:00%2B05:00", 422, "between the years"),
        ("/v1/stations/002/forecast?issued_at=2020-01-01T00:00:00Z", 404, "No forecast was issued"),
        ("/v1/stations/002/observations?start=2000-01-01", 422, "366 days"),
        ("/v1/stations/002/cams", 404, "No CAMS forecast"),
        ("/v1/stations?near=nan,0", 422, "near:"),
        ("/v1/nothing", 404, "Not Found"),
    ],
)
def test_a_bad_request_gets_a_problem_that_names_the_cause(api, path, status, cause):
    reply = api.get(path)
    assert (reply.status_code, reply.json()["status"], reply.headers["content-type"]) == (
        status,
        status,
        "application/problem+json",
    )
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("path", ["/v1/stations/001/forecast", "/v1/forecasts"])
def test_forecasts_can_be_cached_and_read_from_other_sites(api, path):
    reply = api.get(path, headers={"Origin": "https://city.example"})
    assert (reply.headers["access-control-allow-origin"], "max-age" in reply.headers["cache-control"]) == ("*", True)
    assert api.get(path, headers={"If-None-Match": f"W/{reply.headers['etag']}"}).status_code == 304
    assert api.get(path, headers={"If-None-Match": '"other"'}).content == reply.content


def test_metrics(api):
    for station in ("001", "001", "unknown"):
        api.get(f"/v1/stations/{station}/forecast")
    samples = [
        sample for family in text_string_to_metric_families(api.get("/metrics").text) for sample in family.samples
    ]

    def value(series, **labels):
        return sum(
            each.value
            for each in samples
            if each.name == f"plumecast_{series}" and labels.items() <= each.labels.items()
        )

    assert value("http_request_duration_seconds_count", route="/v1/stations/{id}/forecast", status="200") >= 2
    assert value("job_duration_seconds_count", name="forecast", status="done") == 1
    assert value("cache_reads_total", layer="memory") >= 1
    assert sum(each.name == "plumecast_forecast_age_seconds" for each in samples) == 3
    assert not any("unknown" in str(each.labels) for each in samples)


def test_the_documentation_has_examples_and_needs_no_other_site(api):
    schemas = api.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["ExplanationReply"]["properties"]["summary"]["examples"]
    assert schemas["ForecastReply"]["properties"]["issued_at"]["description"]
    assert "https://" not in api.get("/docs").text


def test_until_there_is_a_model_it_says_so(folder):
    deployment = open_deployment(Settings(data=folder))
    replay.begin(deployment)
    waiting = TestClient(create_app(deployment))
    for path in ("/readyz", "/v1/forecasts", "/v1/stations/001/forecast", "/v1/stations/001/explanation?pollutant=o3"):
        reply = waiting.get(path)
        assert (reply.status_code, reply.headers["retry-after"]) == (503, "5")
        assert reply.json()["detail"].startswith("There is no model yet")
    assert waiting.get("/healthz").json()["status"] == "starting"


def test_earlier_issues_stand_and_their_explanations_expire(start_replay, database_url):
    jobs, api = start_replay(explanations_kept=2, database_url=database_url)
    first = api.get("/v1/stations/001/forecast").json()
    statuses = []
    for _ in range(2):
        next_hour(jobs)
        statuses.append(
            api.get(
                "/v1/stations/001/explanation", params={"pollutant": "o3", "issued_at": first["issued_at"]}
            ).status_code
        )
    assert statuses == [200, 410]
    again = api.get("/v1/stations/001/forecast", params={"issued_at": first["issued_at"]}).json()
    assert again == first | {"stale": True, "stale_reasons": ["old_issue"]}


def test_a_forecast_from_memory_is_sent_and_counted_like_the_first(start_replay):
    _, api = start_replay()
    first, again = (api.get("/v1/stations/001/forecast", headers={"Origin": "https://example.org"}) for _ in range(2))
    assert (again.content, again.headers) == (first.content, first.headers)
    assert 'count{method="GET",route="/v1/stations/{id}/forecast",status="200"} 2.0' in api.get("/metrics").text
