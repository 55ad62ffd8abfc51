import logging
import os
import pickle
import traceback

import chaoscrypt
import pytest
from chaoscrypt import Key
from conftest import ASTRONAUT, GOLDEN, noise, same

IMAGE = noise((20, 30, 3))


def secrets():
    return [Key.generate(), Key.generate_identity(), Key.from_bytes(bytes(range(32)))]


@pytest.mark.parametrize("key", [*secrets(), Key.from_passphrase("caf\u00e9 au lait, six plums")], ids=repr)
def test_each_kind_survives_pickling_and_opens(key):
    sealer, keyring = pickle.loads(pickle.dumps((chaoscrypt.Sealer(key, 10), chaoscrypt.Keyring(key))))
    assert sealer.keys == keyring.keys == (key,)
    assert same(chaoscrypt.decrypt(chaoscrypt.encrypt(IMAGE, sealer), keyring), IMAGE)


def test_no_secret_is_shown(caplog):
    for key in *secrets(), Key.from_passphrase("open sesame"):
        logging.error("%s %r %r", key, [key], vars(chaoscrypt.Keyring(key)))
        assert ("open sesame" if key.kind == "passphrase" else key.to_text()[-20:]) not in caplog.text
    assert caplog.text.count("<chaoscrypt.Key raw>") == 6


@pytest.mark.parametrize(
    "mistake",
    [
        Key.from_file,
        Key,
        lambda text: chaoscrypt.encrypt(IMAGE, text),
        lambda text: Key.from_text(text + "0"),
    ],
)
def test_a_secret_in_the_wrong_place_stays_out_of_the_error(mistake):
    secret = Key.generate().to_text()
    with pytest.raises((TypeError, chaoscrypt.BadArgumentError)) as caught:
        mistake(secret)
    assert secret[-20:] not in "".join(traceback.format_exception(caught.value))


def test_both_forms_of_an_accent_are_one_passphrase():
    assert (
        Key.from_passphrase("caf\u00e9") == Key.from_passphrase("cafe\u0301") != Key.from_passphrase("cafe")
    )
    assert Key.from_passphrase("cafe").is_weak()


def test_a_weak_passphrase_seals_only_where_that_is_allowed(folder):
    weak = Key.from_passphrase("1")
    for seal in (
        lambda key: chaoscrypt.encrypt(IMAGE, key),
        lambda key: chaoscrypt.encrypt_batch([IMAGE], key),
        lambda key: chaoscrypt.encrypt_file(ASTRONAUT, "a.png", key),
    ):
        with pytest.raises(chaoscrypt.BadArgumentError, match=r"weak.*allow_weak_passphrase=True"):
            seal(weak)
        assert os.listdir() == []
        seal(pickle.loads(pickle.dumps(chaoscrypt.Sealer(weak, 10, allow_weak_passphrase=True))))
    assert chaoscrypt.decrypt_file("a.png", "b.png", weak).outcome == "written"


def test_a_recipient_s_public_line_is_no_passphrase(folder):
    (folder / "desk.recipient").write_text(Key.generate_identity().recipient().to_text() + "\n")
    key = Key.from_passphrase_file("desk.recipient")
    with pytest.raises(chaoscrypt.BadArgumentError, match="line is public"):
        chaoscrypt.encrypt(IMAGE, key)
    with pytest.raises(chaoscrypt.BadArgumentError, match="line is public"):
        chaoscrypt.encrypt_file(ASTRONAUT, "a.png", key)


def test_recipients_only_encrypt_and_each_identity_opens():
    ana, ben, eve = (Key.generate_identity() for _ in range(3))
    cipher = chaoscrypt.encrypt(IMAGE, [ana.recipient(), Key.from_text(ben.recipient().to_text())])
    for keys in ana, ben, [eve, ben]:
        assert same(chaoscrypt.decrypt(cipher, keys), IMAGE)
    with pytest.raises(chaoscrypt.WrongKeyError):
        chaoscrypt.decrypt(cipher, eve)
    with pytest.raises(chaoscrypt.BadArgumentError):
        chaoscrypt.decrypt(cipher, ana.recipient())


def test_a_costly_passphrase_names_the_way_out():
    key = Key.from_passphrase("a b c")
    cipher = chaoscrypt.encrypt(IMAGE, chaoscrypt.Sealer(key, 12, allow_weak_passphrase=True))
    assert chaoscrypt.inspect(cipher).slots == [chaoscrypt.Slot("passphrase", 12)]
    with pytest.raises(chaoscrypt.LimitExceededError, match="max_passphrase_cost"):
        chaoscrypt.decrypt(cipher, chaoscrypt.Keyring(key, 11))


def test_a_saved_key_is_private_and_never_replaced(folder):
    key = Key.generate_identity()
    key.save("my.key")
    with pytest.raises(chaoscrypt.InputOutputError, match="my.key"):
        Key.generate().save("my.key")
    assert Key.from_file(folder / "my.key") == key
    assert os.stat("my.key").st_mode & 0o777 == 0o600
    with pytest.raises(OSError, match="absent.key: cannot be read"):
        Key.from_file("absent.key")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_file_from_another_editor(folder, key, encoding):
    (folder / "k").write_text((GOLDEN / "1/key.txt").read_text(), encoding, newline="\r\n")
    assert Key.all_from_file("k") == [key]
