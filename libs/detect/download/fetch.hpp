// The one use of the network.
#pragma once

#include "detect/models.hpp"

namespace chaoscrypt::detect {

/// Appends what `address` holds to `bytes`. It stops, with no error, once there are more than `most`.
extern "C" [[gnu::visibility("default")]] void chaoscryptFetch(const std::string& address, std::uint64_t most,
                                                               const DownloadProgress& progress,
                                                               Bytes& bytes);

}  // namespace chaoscrypt::detect
