"""Small files that stand for huge ones, read under a cap on memory and processor time."""

import subprocess
import zipfile

import polars as pl
import pytest
import xlsxwriter

from tests.support.driving import PLUMECAST

ROW = ["station", "time", "no2"], ["a", "2026-01-01T00:00:00Z", 5]
ODS = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0">
<office:body><office:spreadsheet><table:table table:name="a"><table:table-row table:number-rows-repeated="1000000">
<table:table-cell table:number-columns-repeated="90" office:value-type="float" office:value="1"/>
</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"""


def far_cell(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROW):
            sheet.write_row(number, 0, row)
        sheet.write("XFD1048576", 1)


def zip_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(501):
            part.write(bytes(2**20))


def repeated_cells(path):
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", ODS.replace("\n", ""))


def large(path):
    with path.open("wb") as file:
        file.truncate(101 * 2**20)


def long_text(path):
    frame = pl.DataFrame(
        {"station": ["a" * 100_000], "time": ROW[1][1], "no2": 5}, schema_overrides={"station": pl.Categorical}
    )
    frame[[0] * 200_000].write_parquet(path)


def wide(path):
    path.write_text(",".join(ROW[0] + ["x"] * 500_000) + "\n")


@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("far.xlsx", far_cell, "reaches XFD1048576"),
        ("bomb.xlsx", zip_bomb, "unpack to 500 MB"),
        ("repeated.ods", repeated_cells, "30,000,000 cells"),
        ("large.xlsx", large, "100 MB at most"),
        ("long.parquet", long_text, "2000 bytes at most"),
        ("wide.csv", wide, "no row names"),
        ("zeros.csv", large, "no row names"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_one_line(tmp_path, name, write, cause):
    write(tmp_path / name)
    ran = subprocess.run(
        ["prlimit", f"--data={2 * 2**30}", "--cpu=20", PLUMECAST, "import", name], capture_output=True, text=True
    )
    assert (ran.returncode, cause in ran.stderr.splitlines()[-1], "Traceback" in ran.stderr) == (1, True, False), (
        ran.stderr
    )
