"""Whom to thank for data. Replies carry these beside the data, as the licences ask."""

from dataclasses import dataclass

from plumecast_core.replies import CreditReply


@dataclass(frozen=True)
class Credit:
    text: str
    url: str | None = None
    licence: str | None = None

    def reply(self) -> CreditReply:
        return {"text": self.text, "url": self.url, "licence": self.licence}


DEMO = Credit("London Air Quality Archive, as compiled by the openair authors", "https://www.londonair.org.uk")
UBA = Credit(
    "Umweltbundesamt, Air Data; converted to UTC by Plumecast",
    "https://luftdaten.umweltbundesamt.de",
    "dl-de/by-2-0 (https://www.govdata.de/dl-de/by-2-0)",
)
EEA = Credit("European Environment Agency", "https://www.eea.europa.eu", "CC BY 4.0")
OPENAQ = Credit("OpenAQ", "https://openaq.org")
UK_AIR = Credit("© Crown copyright, Defra, via UK-AIR", "https://uk-air.defra.gov.uk", "Open Government Licence")
OPEN_METEO = Credit("Weather data by Open-Meteo.com", "https://open-meteo.com", "CC BY 4.0")
CAMS = Credit("Copernicus Atmosphere Monitoring Service, via Open-Meteo.com", "https://open-meteo.com", "CC BY 4.0")
