"""What a column's heading means."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from plumecast_core.units import is_unit

# Spellings with spaces and punctuation taken out. A heading must consist of these and filler alone, so
# "Volatile PM10" and "Nitrogen oxides as nitrogen dioxide" are not mistaken for what they contain.
_VARIABLES = {
    "pm10": "pm10",
    "pm25": "pm25|pm2p5",
    "no2": "no2|nitrogendioxide|stickstoffdioxid",
    "no": "no|nitricoxide|nitrogenmonoxide|stickstoffmonoxid",
    "o3": "o3|ozone|ozono|ozon",
    "so2": "so2|sulphurdioxide|sulfurdioxide|schwefeldioxid",
    "co": "co|carbonmonoxide|kohlenmonoxid",
    "temperature": "(air|ambient|amb)?temp(erature|eratur)?(2m)?",
    "humidity": "rh|(rel|relative)?humidity(2m)?|relhum|luftfeuchte",
    "wind_speed": "ws|wspd|wspm|windspeed(10m)?|windgeschwindigkeit",
    "wind_direction": "wd|wdir|winddir(ection)?(10m)?|windrichtung",
    "precipitation": "precip(itation)?|prcp|rain(fall)?|niederschlag",
    "radiation": "(solar|global|shortwave)?radiation|ghi|globalstrahlung",
    "pressure": "(air|surface|barometric|atmospheric)?pres(s|sure)?|luftdruck",
}
_FILLER = (
    "particulatematter|feinstaub|hourlymeasured|hourly|onehour|1hour|1h|einstundenmittelwert|average|mean|"
    "concentration|conc|modelled|value"
)
_MEANS = re.compile(
    r"daily|annual|monthly|floating|rolling|running|moving|gleitend|tages|(24|8|eight|acht) ?(h|stunden)|max"
)
_ZONE = "(?P<utc>utc|gmt)?(local)?"
_ROLES = {
    "station": "(station|site|location|sensor)(id|code|scode|number|no)?|code|eoicode",
    "name": "(station|site|location)?name",
    "stamp": f"(datetime|timestamp|dateandtime|datehour|datumzeit|zeitstempel|zeitpunkt|phenomenontime){_ZONE}",
    "start": f"((date|time|datetime|period)?(start|from|begin)(time|date|zeit)?){_ZONE}",
    "end": f"((date|time|datetime|period)?(end|to)(time|date|zeit)?){_ZONE}",
    "date": f"(date|datum|fecha){_ZONE}",
    "time": f"(time|zeit|uhrzeit|hora){_ZONE}",
    "year": "year|jahr",
    "month": "month|monat",
    "day": "day|tag",
    "hour": "hour|stunde",
    "variable": "(air)?(pollutant|parameter|variable|component|species)(name)?",
    "value": "value|concentration|measurement|result|messwert|wert",
    "unit": "units?|einheit",
    "status": "status|flag|validity|valid",
    "issued_at": "issuedat",
    "latitude": "lat(itude)?",
    "longitude": "(lon|long|lng|longitude)",
    "timezone": "timezone|tz",
    "country": "country(code)?",
    "subdivision": "subdivision",
}
TIME_ROLES = frozenset({"stamp", "start", "end", "date", "time", "year"})


class Heading(NamedTuple):
    text: str
    role: str | None = None  # a key of _ROLES, "measured", or "mean" for a variable over more than an hour
    variable: str | None = None
    unit: str | None = None
    utc: bool = False


@lru_cache(maxsize=4096)
def heading(text: str) -> Heading:
    plain = unicodedata.normalize("NFKC", text[:200].replace("º", "°")).casefold()
    for name, unit in _readings(plain):
        letters = re.sub(r"[^a-z0-9]", "", name)
        if variable := _variable(letters):
            return Heading(text, "measured", variable, unit)
        for role, pattern in _ROLES.items():
            if match := re.fullmatch(pattern, letters):
                utc = bool(match.groupdict().get("utc")) and "+" not in name
                if role == "value" or not unit or not (role in TIME_ROLES and re.search("utc|gmt", unit)):
                    return Heading(text, role, unit=unit if role == "value" else None, utc=utc)
                return Heading(text, role)
    words = re.sub(r"[^a-z0-9]+", " ", re.sub(r"(?<=pm2)[.,_](?=5)", "", plain))
    if _MEANS.search(words) and (variable := next(filter(None, map(_variable, words.split())), None)):
        return Heading(text, "mean", variable)
    return Heading(text)


def _variable(letters: str) -> str | None:
    for variable, names in _VARIABLES.items():
        if re.fullmatch(f"({_FILLER})*({names})({_FILLER}|{names})*", letters):
            return variable
    return None


def _readings(text: str) -> list[tuple[str, str | None]]:
    """Ways to part a heading into a name and a unit, the likeliest first."""
    ends = [
        (text[: cut.start()], unit)
        for cut in re.finditer(r" in |[ _(\[,/]", text)
        if is_unit(unit := text[cut.end() :].strip(" ()[]"))
    ]
    # An unknown unit in brackets is kept, to be refused; a heading about means is never one.
    bracketed = re.fullmatch(r"(.+?)\s*[(\[]([^()\[\]]+)[)\]]", text)
    unknown = [(bracketed[1], bracketed[2])] if bracketed and not _MEANS.search(text) else []
    return [*ends, (text, None), *unknown]
