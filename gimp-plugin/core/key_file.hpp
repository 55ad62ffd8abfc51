#pragma once

#include <string>

#include "chaoscrypt/key.hpp"

/// A file that cannot be used is a BadCall.
namespace chaoscrypt::plugin {

Key keyFromFile(const std::string& path);

/// A script has one argument for its secret: a passphrase file, or a key file as `chaoscrypt keygen` writes
/// it.
Key keyFromScript(const std::string& path);

}  // namespace chaoscrypt::plugin
