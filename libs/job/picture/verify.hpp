// Checks that a file opens, and writes nothing.
#pragma once

#include "job/picture/examine.hpp"

namespace chaoscrypt::job {

struct Verified {
  std::vector<std::size_t>
      keys;             ///< For each layer that opens, from the outside in: its key's place in the keyring.
  bool locked = false;  ///< No key opens the next layer.
  Shown shown = Shown::Absent;  ///< Only the veiled form protects what shows.
};

/// Throws as open() does, but not for an inner layer's key, nor for a picture that has changed.
Verified verify(Examined examined, const Keyring& keys, const DecryptOptions& options,
                const imageio::ReadOptions& reading = {}, int threads = 1);

}  // namespace chaoscrypt::job
