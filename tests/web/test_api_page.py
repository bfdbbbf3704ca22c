from playwright.sync_api import expect


def test_the_api_page_loads_and_calls_the_service_under_a_sub_path(town, visit):
    page = visit(f"{town.url}docs")
    page.get_by_text("/healthz", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"database": "up"')
