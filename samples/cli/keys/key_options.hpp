#pragma once

#include <vector>

#include "chaoscrypt/key.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::cli {

/// --key-file, --passphrase-file and --context.
Options keyOptions();

/// The keys that those and --recipient name. None means that a passphrase is to be asked for.
std::vector<Key> keysFrom(const Arguments& arguments);

}  // namespace chaoscrypt::cli
