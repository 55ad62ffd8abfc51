"""Forked and spawned workers, after PyTorch's OpenMP and the engine's have both started threads."""

import multiprocessing

import chaoscrypt
import pytest
import torch
from conftest import ASTRONAUT, noise, same

SHAPE = (600, 700, 3)


class Sealed(torch.utils.data.Dataset):
    def __init__(self, keys):
        self.keys = chaoscrypt.Keyring(keys)
        self.ciphers = [chaoscrypt.encrypt(noise(SHAPE, seed=seed), keys, threads=2) for seed in range(4)]
        torch.set_num_threads(2)
        torch.rand(2000, 2000).exp()

    def __len__(self):
        return len(self.ciphers)

    def __getitem__(self, index):
        return chaoscrypt.decrypt(torch.from_numpy(self.ciphers[index]), self.keys, threads=2 * (index % 2))


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_data_loader(key, start):
    loader = torch.utils.data.DataLoader(
        Sealed(key), num_workers=2, multiprocessing_context=start, timeout=300
    )
    images = [batch[0].numpy() for batch in loader]
    assert [same(image, noise(SHAPE, seed=seed)) for seed, image in enumerate(images)] == [True] * 4


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_pool_returns_results_and_errors(key, start, folder):
    cipher = Sealed(key).ciphers[0]
    chaoscrypt.encrypt_file(ASTRONAUT, "a.png", key)
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert same(
            pool.apply_async(chaoscrypt.decrypt, (cipher, key), {"threads": 2}).get(300), noise(SHAPE)
        )
        assert pool.apply_async(chaoscrypt.decrypt_file, ("a.png", "b.png", key)).get(300).output == "b.png"
        with pytest.raises(chaoscrypt.WrongKeyError):
            pool.apply_async(chaoscrypt.decrypt, (cipher, chaoscrypt.Key.generate())).get(300)
