"""Finds and checks the face model that is built into the page, as libs/detect/models.hpp describes it."""

import hashlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

TABLE = Path(__file__).resolve().parents[2] / "libs/detect/models.hpp"


@dataclass(frozen=True)
class FaceModel:
    contents: bytes
    terms: str


def folder() -> Path:
    """Where `chaoscrypt get-model` puts it."""
    if named := os.environ.get("CHAOSCRYPT_MODELS"):
        return Path(named)
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (data if data.is_absolute() else Path.home() / ".local/share") / "chaoscrypt/models"


def find() -> FaceModel | None:
    row = TABLE.read_text().partition("kFaceModel{")[2].partition("};")[0]
    texts: list[str] = re.findall(r'"([^"]*)"', re.sub(r'"\s+"', "", row))
    (name,) = (text.rpartition("/")[2] for text in texts if text.endswith(".onnx"))
    (digest,) = (text for text in texts if re.fullmatch("[0-9a-f]{64}", text))
    (terms,) = (text for text in texts if "licence" in text)
    path = folder() / name
    if not path.exists():
        print(
            f"{path} is missing, so THE PAGE CANNOT FIND FACES. Run `chaoscrypt get-model`, and build again."
        )
        return None
    contents = path.read_bytes()
    if hashlib.sha256(contents).hexdigest() != digest:
        sys.exit(f"{path}: the face model is damaged. `chaoscrypt get-model` downloads it again.")
    return FaceModel(contents, terms)
