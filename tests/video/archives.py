"""Reads and writes an archive as docs/format-archive.md specifies it, and asks ssh-keygen about it."""

import hashlib
import subprocess
from datetime import datetime, timezone


def make_signing_key(path, kind="ed25519", passphrase=""):
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", passphrase, "-C", "gate", "-f", path], check=True)
    return path


def stock_tool_accepts(path, signer, namespace="chaoscrypt"):
    signers = signer.with_name("allowed_signers")
    signers.write_text("camera " + signer.read_text())
    command = [
        "ssh-keygen",
        "-Y",
        "verify",
        "-f",
        signers,
        "-I",
        "camera",
        "-n",
        namespace,
        "-s",
        f"{path}.sig",
    ]
    return subprocess.run(command, input=path.read_bytes(), capture_output=True, check=False).returncode == 0


def chained(entries):
    link, lines = "", []
    for entry in entries:
        link = hashlib.sha256((link + entry).encode()).hexdigest()[:32]
        lines.append(f"{entry} {link}\n")
    return "".join(lines)


def entries_of(folder):
    """Those of its index, whose chain it checks."""
    text = (folder / "index.txt").read_text()
    entries = [line.rsplit(" ", 1)[0] for line in text.splitlines()]
    assert chained(entries) == text
    return entries


def stock_tools_accept(folder, signer):
    """The index, and each segment that it lists and has not deleted. There must be no other."""
    if not (folder / "index.txt").exists() or not stock_tool_accepts(
        folder / "index.txt", signer, "chaoscrypt-index"
    ):
        return False
    digests = {}
    for kind, name, *rest in map(str.split, entries_of(folder)):
        if kind in {"closed", "recovered"}:
            digests[name] = rest[2]
        elif kind == "deleted":
            del digests[name]
    found = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.glob("*.mp4")}
    return found == digests and all(stock_tool_accepts(folder / name, signer) for name in digests)


def clock_text(seconds):
    return (
        datetime.fromtimestamp(seconds, timezone.utc)
        .isoformat(timespec="milliseconds")
        .replace("+00:00", "Z")
    )


def seconds_of(text):
    return datetime.fromisoformat(text.replace("Z", "+00:00")).timestamp()


def write_long_index(folder, segments):
    """Of segments of five minutes, without their files. Returns the first one's start, in seconds."""
    first = 1_700_000_000
    entries = [f"chaoscrypt-index 1 {'0' * 32} -"]
    for start in range(first, first + 300 * segments, 300):
        name = clock_text(start).replace("-", "").replace(":", "") + ".mp4"
        entries.append(f"open {name} {start}000000 {'next' if start > first else 'first'}")
        entries.append(f"closed {name} {start + 300}000000 150000000 {'0' * 64}")
    folder.mkdir()
    (folder / "index.txt").write_text(chained(entries))
    return first
