#pragma once

#include "chaoscrypt/key.hpp"

namespace chaoscrypt::cli {

/// Asks on the terminal, unechoed.
Key askPassphrase(bool twice);

}  // namespace chaoscrypt::cli
