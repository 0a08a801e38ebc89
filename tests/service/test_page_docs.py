from playwright.sync_api import expect


def test_the_api_is_described_and_can_be_tried_with_nothing_from_another_host(client, visit):
    page = visit(client, fragment="docs")
    paths = client.get("/openapi.json").json()["paths"]
    page.locator(".route").evaluate_all("all => all.forEach(route => route.open = true)")
    expect(page.locator(".route form")).to_have_count(sum(map(len, paths.values())))

    route = page.locator(".route", has=page.get_by_text("/api/concepts", exact=True))
    expect(route).to_contain_text("certainty")
    route.locator("[name=limit]").fill("3")
    route.get_by_role("button", name="Send").click()
    expect(route.locator("pre")).to_contain_text('"label": "honey"')
