from axe_playwright_python.sync_playwright import Axe


def page_faults(page):
    """What makes the page hard to use: serious accessibility violations, and scrolling sideways."""
    # To preload an imported stylesheet, axe adds an inline one, which the site's policy would report.
    results = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    faults = [
        f"{violation['id']}: {violation['nodes'][0]['html'][:200]}"
        for violation in results
        if violation["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    return faults
