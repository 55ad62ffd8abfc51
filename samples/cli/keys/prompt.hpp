#pragma once

#include "chaoscrypt/key.hpp"

namespace chaoscrypt::cli {

/// Asks on the terminal, unechoed. Standard input stays free for an image.
Key askPassphrase(bool twice);

}  // namespace chaoscrypt::cli
