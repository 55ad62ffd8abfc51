"""Starts Chromium and Firefox, with all that they would send of their own accord turned off."""

import os
import shutil
import socketserver
import threading
from pathlib import Path

from selenium import webdriver

CACHE = Path(
    os.environ.get("CHAOSCRYPT_CACHE")
    or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "chaoscrypt")
)
DRIVERS = {
    "chromium": shutil.which("chromedriver"),
    "firefox": shutil.which("geckodriver", path=CACHE / "web/geckodriver/bin"),
}


class Trap(socketserver.TCPServer):
    """The browsers' proxy, on loopback. It notes each request's first line, and passes none on."""

    class Handler(socketserver.StreamRequestHandler):
        timeout = 1

        def handle(self):
            if line := self.rfile.readline().decode().strip():
                self.server.requests.append(line)
                self.wfile.write(b"HTTP/1.0 403 Forbidden\r\n\r\n")

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.port = self.server_address[1]
        self.requests = []
        threading.Thread(target=self.serve_forever, daemon=True).start()


def chromium(downloads, trap):
    options = webdriver.ChromeOptions()
    for flag in f"""headless=new no-sandbox disable-dev-shm-usage disable-gpu no-first-run no-pings
        disable-background-networking disable-component-update disable-domain-reliability disable-sync
        disable-breakpad disable-client-side-phishing-detection disable-default-apps disable-extensions
        disable-features=AutofillServerCommunication,NetworkTimeServiceQuerying,OptimizationHints,Translate
        component-updater=url-source=data:,
        proxy-server=127.0.0.1:{trap.port} proxy-bypass-list=<-loopback>""".split():
        options.add_argument(f"--{flag}")
    options.add_experimental_option(
        "prefs",
        {
            "download.default_directory": str(downloads),
            "profile.default_content_setting_values.automatic_downloads": 1,
            "safebrowsing.enabled": False,
            "search.suggest_enabled": False,
            "signin.allowed": False,
        },
    )
    return webdriver.Chrome(options=options, service=webdriver.chrome.service.Service(DRIVERS["chromium"]))


def firefox(downloads, trap):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    for name in """app.normandy.enabled app.update.enabled browser.region.update.enabled
        browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
        browser.safebrowsing.phishing.enabled browser.download.alwaysOpenPanel
        datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled
        dom.push.connection.enabled extensions.update.enabled media.gmp-manager.updateEnabled
        network.captive-portal-service.enabled network.connectivity-service.enabled
        network.proxy.failover_direct network.proxy.allow_bypass toolkit.telemetry.enabled""".split():
        options.set_preference(name, False)
    for name, value in {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,
        "browser.region.network.url": "",
        "network.dns.disablePrefetch": True,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "network.proxy.type": 1,
        "network.proxy.allow_hijacking_localhost": True,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": trap.port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": trap.port,
    }.items():
        options.set_preference(name, value)
    # Without it, a release of Firefox overrules the server for its remote settings.
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.firefox.service.Service(DRIVERS["firefox"], log_path=os.devnull, env=environment)
    return webdriver.Firefox(options=options, service=service)


START = {"chromium": chromium, "firefox": firefox}


def processor_seconds(pid):
    """Of a process and all below it."""
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    below = [
        child
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    ]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(processor_seconds, below))
