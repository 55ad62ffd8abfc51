import os

import pytest
from page import PAGE, Page
from pictures import save
from program import encrypt, run


def require(present, reason):
    if not present:
        (pytest.fail if os.environ.get("CHAOSCRYPT_REQUIRE_ALL") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    require(PAGE.exists(), "the page is not built: run scripts/build-web")
    browsers = pytest.importorskip("browsers", reason="Selenium is missing: run scripts/prepare-browsers")
    require(browsers.DRIVERS[request.param], f"{request.param} is missing: run scripts/prepare-browsers")
    downloads = tmp_path_factory.mktemp("downloads")
    with browsers.Trap() as trap, browsers.START[request.param](downloads, trap) as driver:
        driver.set_window_size(1200, 1100)
        yield Page(driver, downloads, trap)
        trap.shutdown()


@pytest.fixture
def page(browser, tmp_path, monkeypatch):
    """A fresh page, in a folder that holds `key` and `photo.png`. No test may make it touch the network."""
    monkeypatch.chdir(tmp_path)
    run("keygen", "-o", "key")
    save("photo.png")
    browser.load()
    yield browser
    assert browser.trap.requests == []
    assert browser.script("return window.faults ?? []") == []


@pytest.fixture
def finder(page):
    """Unlike a browser, the model cannot always be installed, so its tests are skipped without it."""
    if page.all("#no-model"):
        page.view("hide")
        assert "cannot find faces" in page.text()
        pytest.skip(
            "the page was built without the face model: set CHAOSCRYPT_MODELS, and run scripts/build-web"
        )


@pytest.fixture
def recipient(page):
    """The line of the key file `pair`."""
    return run("keygen", "--x25519", "-o", "pair").stdout.decode().strip()


@pytest.fixture
def cipher(page):
    encrypt("photo.png")
    return "cipher.png"
