// Keys: from the files that options name, or typed on the terminal.
#pragma once

#include <vector>

#include "chaoscrypt/key.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps {

/// --key-file, --passphrase-file and --context.
Options keyOptions();

/// The keys that those and --recipient name. None means that a passphrase is to be asked for.
std::vector<Key> keysFrom(const Arguments& arguments);

/// Those, or else the passphrase that is typed.
std::vector<Key> keysOrPassphrase(const Arguments& arguments, bool twice);
/// The value of --passphrase-cost, and of --max-passphrase-cost.
int passphraseCost(const Arguments& arguments);
int maxPassphraseCost(const Arguments& arguments);

/// Asks on the terminal, unechoed. Standard input stays free for an image.
Key askPassphrase(bool twice);

}  // namespace chaoscrypt::apps
