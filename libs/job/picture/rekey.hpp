// Gives a file of any form new keys, with no clear byte on a disk.
#pragma once

#include "job/keys.hpp"
#include "job/picture/open.hpp"

namespace chaoscrypt::job {

/// A picture and its sidecar stay a pair. Every layer that `old` opens gets the new keys. `old` is called
/// only once the file is known to need it.
Written rekeyFile(const std::string& path, const imageio::ReadOptions& reading,
                  const std::function<const Keyring&(const Examined&)>& old, const DecryptOptions& options,
                  SealingKeys& keys, const Target& target);

}  // namespace chaoscrypt::job
