"""Stand-ins for the outside services, on loopback, written from their documentation. None is a recording."""

import hashlib
import io
import json
import re
import threading
import time
import zipfile
from datetime import UTC, datetime, timedelta, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import polars as pl

from plumecast_core.hours import HOUR, floor_hour, stamp
from plumecast_workers.feeds.open_meteo import WEATHER_NAMES
from plumecast_workers.feeds.weather import CAMS_NAMES
from tests.support.synthetic import air

CET = timezone(HOUR)
KEY = "stand-in-secret"
SITES = {"DEBW013": (48.8088, 9.2297), "DEBW118": (48.7881, 9.1910), "DEBE010": (52.543, 13.349)}  # the last is far
TOWNS = [
    ("Stuttgart", "Baden-Württemberg", "Germany", "DE", 48.78, 9.18, 589_793),
    ("Stuttgart", "Arkansas", "United States", "US", 34.5, -91.55, 9_056),
    ("Berlin", "Land Berlin", "Germany", "DE", 52.52, 13.41, 3_426_354),
    ("Springfield", "Missouri", "United States", "US", 37.22, -93.3, 166_810),
    ("Springfield", "Illinois", "United States", "US", 39.8, -89.64, 116_565),
]
EEA_NUMBERS = {"pm10": 5, "no": 38, "no2": 8, "o3": 7}
UBA_NUMBERS = {"1": "pm10", "3": "o3", "5": "no2", "9": "pm25"}
SENSORS = {"o3": ("ppm", 1995.3), "no2": ("ppb", 1.9125), "pm10": ("µg/m³", 1)}
WEATHER_UNITS = dict(zip(WEATHER_NAMES.values(), ["°C", "%", "m/s", "°", "mm", "W/m²", "hPa"], strict=True))


def hours_between(start, end):
    return [start + step * HOUR for step in range((end - start) // HOUR)]


class World(ThreadingHTTPServer):
    """All the services at once. `faults` maps part of a URL to replies that come before the true one."""

    daemon_threads = True

    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), Handler)
        self.clock, self.url = clock, f"http://127.0.0.1:{self.server_port}"
        self.history_start = floor_hour(clock()) - timedelta(days=60)
        self.requests, self.faults, self.down = [], {}, set()
        self.edits = {}  # (station, variable, hour): a value or None
        self.verified = {}  # the same, in the EEA's verified data set
        self.empty, self.units, self.files = set(), {}, {}
        self.delay = 1  # hours
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_):
        raise

    def variables(self):
        paths = {"UBA__URL": "/uba", "EEA__URL": "/eea", "EEA__METADATA_URL": "/eea/metadata", "OPENAQ__URL": "/openaq"}
        paths |= {
            f"OPEN_METEO__{name.upper()}_URL": f"/{name}"
            for name in ("forecast", "archive", "previous_runs", "air_quality", "geocoding")
        }
        return {f"PLUMECAST_{name}": self.url + path for name, path in paths.items()} | {
            "PLUMECAST_OPEN_METEO__URL": ""
        }

    def asked(self, part):
        return [request for request in self.requests if part in request]

    def measured(self, station, variable, start, end):
        hours = hours_between(max(start, self.history_start), min(end, floor_hour(self.clock()) - self.delay * HOUR))
        values = air([hour.timestamp() // 3600 for hour in hours], list(SITES).index(station))[variable].tolist()
        return {
            hour: self.edits.get((station, variable, hour), value) for hour, value in zip(hours, values, strict=True)
        }

    def answer(self, path, query, headers, body):
        service, _, rest = path.strip("/").partition("/")
        if service in ("forecast", "archive", "previous_runs", "air_quality"):
            return self.open_meteo(service, query)
        return getattr(self, service)(rest, query, headers, body)

    def file(self, path, *_):
        return self.files[path]

    def geocoding(self, path, query, *_):
        name, _, narrowed = query["name"].partition(", ")
        fields = ("name", "admin1", "country", "country_code", "latitude", "longitude", "population")
        found = [
            dict(zip(fields, town, strict=True), timezone="Europe/Berlin", feature_code="PPLA")
            for town in TOWNS
            if town[0].casefold().startswith(name.casefold()) and narrowed in ("", *town[1:3])
        ]
        return {"results": found} if found else {"generationtime_ms": 0.1}

    def open_meteo(self, service, query):
        if "hourly" not in query:
            return {"timezone": "Europe/Berlin", "utc_offset_seconds": 7200}
        assert query["timezone"] == "GMT"
        now = floor_hour(self.clock())
        if "start_date" in query:
            first, last = (
                datetime.fromisoformat(query[name]).replace(tzinfo=UTC) for name in ("start_date", "end_date")
            )
            if last > now:
                return 400, {}, {"error": True, "reason": "Parameter 'end_date' is out of allowed range"}
            hours = hours_between(first, last + 24 * HOUR)
        else:
            hours = hours_between(
                now - int(query.get("past_hours", 0)) * HOUR, now + int(query["forecast_hours"]) * HOUR
            )
        reply = {"utc_offset_seconds": 0, "hourly_units": {}, "hourly": {"time": [f"{hour:%FT%R}" for hour in hours]}}
        for name in query["hourly"].split(","):
            variable = (WEATHER_NAMES | CAMS_NAMES)[name.partition("_previous")[0]]
            values = air([hour.timestamp() // 3600 - (variable in ("precipitation", "radiation")) for hour in hours])[
                variable
            ]
            unit = WEATHER_UNITS.get(variable, "μg/m³")
            if variable == "wind_speed" and query.get("wind_speed_unit") != "ms":
                values, unit = values * 3.6, "km/h"
            if variable == "temperature" and "_previous_day" in name:
                values = values + int(name[-1]) / 10  # so that a test can tell which run was used
            known = now - timedelta(days=5) if service == "archive" else hours[-1]
            reply["hourly_units"][name] = unit
            reply["hourly"][name] = [
                None if name in self.empty or hour > known else value
                for hour, value in zip(hours, values.tolist(), strict=True)
            ]
        return reply

    def uba(self, path, query, *_):
        if path == "stations/json":
            rows = [
                [str(number), code, f"Site {code}", "", "", "2000-01-01", None, str(lon), str(lat), *[""] * 11]
                for number, (code, (lat, lon)) in enumerate(SITES.items())
            ]
            rows.append(["9", "DEBW099", "Closed", "", "", "2000-01-01", "2015-12-31", "9.2", "48.8", *[""] * 11])
            return {"data": {row[0]: row for row in rows}}
        station, variable = list(SITES)[int(query["station"])], UBA_NUMBERS[query["component"]]
        start, end = (
            datetime.fromisoformat(query[f"date_{side}"]).replace(tzinfo=CET) + int(query[f"time_{side}"]) * HOUR
            for side in ("from", "to")
        )
        hours = (
            {}
            if variable == "pm25"
            else self.measured(station, variable, (start - HOUR).astimezone(UTC), end.astimezone(UTC))
        )
        rows = {
            f"{(local := hour.astimezone(CET)):%F %T}": [
                int(query["component"]),
                2,
                value,
                f"{local:%F} {local.hour + 1:02}:00:00",
                "1",
            ]
            for hour, value in sorted(hours.items(), key=lambda item: item[0].hour % 5)
        }
        return {"data": {query["station"]: rows} if rows else {}}

    def eea(self, path, query, headers, body):
        if path == "metadata":
            rows = [
                {
                    "Country": "Germany",
                    "Sampling Point Id": f"SPO.DE_{code}_{variable}",
                    "Air Quality Station EoI Code": code,
                    "Air Quality Station Name": f"EEA {code}",
                    "Air Pollutant": variable.upper(),
                    "Longitude": lon,
                    "Latitude": lat,
                    "Operational Activity End": "",
                }
                for code, (lat, lon) in SITES.items()
                for variable in EEA_NUMBERS
            ]
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                archive.writestr("DataExtract.csv", pl.DataFrame(rows * 2).write_csv())
            return packed.getvalue()
        if path == "ParquetFile/urls":
            asked = json.loads(body)
            variables = [name for name, number in EEA_NUMBERS.items() if asked["pollutants"][0].endswith(f"/{number}")]
            urls = [
                f"{self.url}/eea/{asked['dataset']}/SPO.DE_{code}_{name}.parquet"
                for code in SITES
                for name in variables
            ]
            return "\r\n".join(["\ufeffParquetFileUrl", *urls, ""]).encode()
        dataset, station, variable = re.fullmatch(r"(\d)/SPO.DE_(\w+)_(\w+).parquet", path).groups()
        now = floor_hour(self.clock())
        hours = self.measured(station, variable, self.history_start, now) | dict.fromkeys(
            hours_between(now, now + 9 * HOUR)
        )
        if dataset == "2":
            hours = {hour: value for (*key, hour), value in self.verified.items() if key == [station, variable]}
        table = pl.DataFrame(
            {"Start": [hour.astimezone(CET).replace(tzinfo=None) for hour in hours], "Value": list(hours.values())},
            {"Start": pl.Datetime("ns"), "Value": pl.Float64},
        )
        table.with_columns(
            Value=pl.col("Value").fill_null(-999).cast(pl.String).cast(pl.Decimal(38, 18)),
            Validity=pl.when(pl.col("Value").is_null()).then(-1).otherwise(1),
            Unit=pl.lit("ug.m-3"),
            AggType=pl.lit("hour"),
            Verification=pl.lit(1 if dataset == "2" else 3),
        ).write_parquet(content := io.BytesIO())
        etag = f'"{hashlib.sha256(content.getvalue()).hexdigest()}"'
        return (304, {}, b"") if headers.get("If-None-Match") == etag else (200, {"ETag": etag}, content.getvalue())

    def openaq(self, path, query, headers, body):
        if headers.get("X-API-Key") != KEY:
            return 401, {}, {"detail": f"Invalid key {headers.get('X-API-Key')}"}
        times = {"datetimeFirst": {"utc": stamp(self.history_start)}, "datetimeLast": {"utc": stamp(self.clock())}}
        number = int(found[0]) if (found := re.search(r"\d+", path)) else None
        if path == "locations":
            west, south, east, north = map(float, query["bbox"].split(","))
            licences = [{"name": "CC0", "attribution": {"name": "State agency", "url": None}}]
            results = [
                {
                    "id": index,
                    "name": code,
                    "timezone": "Europe/Berlin",
                    "country": {"code": "DE"},
                    "licenses": licences,
                    "coordinates": {"latitude": lat, "longitude": lon},
                    **times,
                }
                for index, (code, (lat, lon)) in enumerate(SITES.items())
                if west < lon < east and south < lat < north
            ]
        elif path.endswith("sensors"):
            results = [
                {"id": 10 * number + index, "parameter": {"name": name}, **times}
                for index, name in enumerate([*SENSORS, "nox"])
            ]
        else:
            variable = list(SENSORS)[number % 10]
            unit, factor = SENSORS[variable]
            start, end = (floor_hour(datetime.fromisoformat(query[f"datetime_{side}"])) for side in ("from", "to"))
            results = [
                {
                    "value": None if value is None else value / factor,
                    "parameter": {"units": self.units.get(variable, unit)},
                    "period": {"datetimeFrom": {"utc": stamp(hour)}, "datetimeTo": {"utc": stamp(hour + HOUR)}},
                }
                for hour, value in self.measured(list(SITES)[number // 10], variable, start, end).items()
            ]
        limit, page = int(query.get("limit", 100)), int(query.get("page", 1))
        return {"meta": {"found": f">{limit}"}, "results": results[(page - 1) * limit : page * limit]}

    def sta(self, path, query, headers, body):
        """Half-hourly values, in pages of 700 whatever is asked for, with relative links."""
        if headers.get("Authorization") != f"Bearer {KEY}":
            return 401, {}, b"no"
        if path == "v1.1/Things":
            rows = [
                {
                    "@iot.id": index,
                    "name": code,
                    "Locations": [{"location": {"type": "Point", "coordinates": [lon, lat]}}],
                    "Datastreams": [
                        {
                            "@iot.id": f"{code}-{variable}",
                            "name": name,
                            "ObservedProperty": {"name": name},
                            "unitOfMeasurement": {"symbol": "ug.m-3"},
                        }
                        for variable, name in {"no2": "Nitrogen dioxide", "o3": "O3", "noise": "Noise"}.items()
                    ],
                }
                for index, (code, (lat, lon)) in enumerate(list(SITES.items())[:2])
            ]
        else:
            station, variable = re.search(r"\('(\w+)-(\w+)'\)", path).groups()
            start, end = map(datetime.fromisoformat, re.findall(r"\d\S+Z", query["$filter"]))
            rows = [
                {
                    "phenomenonTime": f"{stamp(hour + half * HOUR / 2)}/{stamp(hour + (half + 1) * HOUR / 2)}",
                    "result": "n/a" if value is None else value + 2 * half - 1,
                }
                for hour, value in self.measured(station, variable, start, end).items()
                for half in (0, 1)
            ]
        skip = int(query.get("$skip", 0))
        link = (
            {"@iot.nextLink": f"Observations?$filter={query['$filter']}&$skip={skip + 700}"}
            if rows[skip + 700 :]
            else {}
        )
        return {"value": rows[skip : skip + 700], **link}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        world, url = self.server, urlsplit(self.path)
        world.requests.append(request := unquote(self.path))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = next((replies.pop(0) for part, replies in world.faults.items() if part in request and replies), None)
        if fault == "hang":
            time.sleep(0.5)
        if fault == "hang" or any(part in request for part in world.down):
            return
        reply = fault or world.answer(unquote(url.path), dict(parse_qsl(url.query)), self.headers, body)
        status, headers, content = reply if isinstance(reply, tuple) else (200, {}, reply)
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
