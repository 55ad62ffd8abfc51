"""The page sends nothing, stores nothing, runs nothing of a sender's, and refuses what is too large."""

import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import tifffile
from page import PAGE, wait_for
from pictures import PHOTO, pixels, png, save
from program import encrypt, run

SEND = """const [address, done] = arguments, picture = new Image();
    picture.onerror = () => fetch(`${address}/fetch`).catch(() => {}).then(() => done());
    picture.src = `${address}/image`;"""


def test_the_page_is_small_and_its_policy_starts_from_nothing(page):
    assert PAGE.stat().st_size <= 3_000_000
    policy = page.one("[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert not re.search(r"'unsafe-|'self'|https?:|\*|connect-src", policy)


def test_the_policy_stops_requests_that_the_trap_would_see(page):
    address = f"http://127.0.0.1:{page.trap.port}"
    page.driver.execute_async_script(SEND, address)
    wait_for(lambda: page.script("return faults.length") == 2)
    assert page.trap.requests == []

    Path("control.html").write_text("<!doctype html>")
    page.driver.get(Path("control.html").resolve().as_uri())
    page.driver.execute_async_script(SEND, address)
    assert {line.split()[1] for line in page.trap.requests} == {f"{address}/image", f"{address}/fetch"}
    page.trap.requests.clear()


def test_nothing_is_stored(page, cipher):
    page.open(cipher, "key")
    assert page.labelled("Save")
    assert page.script("return [localStorage.length, sessionStorage.length, document.cookie]") == [0, 0, ""]
    assert page.script("return indexedDB.databases()") == []
    page.open(cipher)
    assert "Choose the key file first" in page.text()


@pytest.mark.parametrize("extension", [".svg", ".html"])
def test_a_sender_s_file_is_only_text_and_a_download(page, extension):
    name = '<img src=x onerror="alert(1)">'
    secret = Path(name + extension)
    secret.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"/>')
    encrypt(secret, "--as-file", to=name + ".png")
    page.open(name + ".png", "key")
    assert name + ".png" in page.text() and secret.name in page.text()
    assert page.all('img, iframe, object, embed, [aria-label="Restored"]') == []
    assert page.save().read_bytes() == secret.read_bytes()
    assert len(page.driver.window_handles) == 1 and page.driver.current_url == PAGE.as_uri()


def long_file():
    with open("huge", "wb") as file:
        file.truncate(600_000_000)


def many_pixels():
    Path("huge").write_bytes(png(12000, 12000, 1, 0, bytes(1501 * 12000)))


def samples_of_4_gibibytes():
    empty = {"data": iter([None] * 128), "tile": (1024, 1024), "compression": "zlib"}
    tifffile.imwrite("huge", shape=(8192, 16384, 4), dtype="f8", photometric="rgb", **empty)


@pytest.mark.parametrize("make", [long_file, many_pixels, samples_of_4_gibibytes])
def test_what_is_too_large_is_refused_and_the_page_goes_on(page, cipher, make):
    make()
    page.give("huge", cipher, "key")
    assert page.refusals() == ["too-large"]
    page.press("Open")
    assert np.array_equal(page.shown("Restored"), PHOTO)


def test_a_count_of_bands_that_wraps_32_bits_is_refused(page):
    encrypt(save("gray.png", PHOTO[..., 0]))
    rows = pixels("cipher.png").copy()
    trailer = bytearray(rows[-1, :64])
    struct.pack_into("<I", trailer, 32, struct.unpack_from("<I", trailer, 32)[0] + 2**28)
    assert rows[-1, 60:64].tobytes() == struct.pack("<I", zlib.crc32(bytes(4) + rows[-1, :60].tobytes()))
    struct.pack_into("<I", trailer, 60, zlib.crc32(bytes(4) + trailer[:60]))
    rows[-1, :64] = trailer
    page.open(save("forged.png", rows), "key")
    assert np.array_equal(page.shown("Restored"), PHOTO[..., [0, 0, 0]])


def test_a_derivation_shows_its_progress_and_can_be_cancelled(page):
    run(
        "encrypt",
        "photo.png",
        "-o",
        "cipher.png",
        "--passphrase-file",
        "-",
        "--passphrase-cost",
        "20",
        "--allow-weak-passphrase",
        input=b"x",
    )
    page.give("cipher.png")
    page.type("Passphrase", "x")
    page.labelled("Open").click()
    first = wait_for(lambda: page.one("#work-bar").get_property("value"))
    wait_for(lambda: page.one("#work-bar").get_property("value") > first)
    page.press("Cancel")
    assert page.refusals() == [] and page.all('[aria-label="Restored"]') == []
    page.press("Open")
    assert np.array_equal(page.shown("Restored"), PHOTO)


def test_every_control_has_a_label(page):
    unnamed = """return [...document.querySelectorAll("input, select, textarea, button")]
        .filter((each) => !(each.matches("button") ? each : each.labels[0])?.textContent.trim())"""
    assert page.script(unnamed) == []
