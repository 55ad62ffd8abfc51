// Keys: from the files that options name, or typed on the terminal.
#pragma once

#include <vector>

#include "chaoscrypt/key.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps {

/// --key-file, --passphrase-file and --context.
Options keyOptions();
/// The keys that those and --recipient name. None means that a passphrase is to be asked for. It warns of a
/// weak passphrase, and of recipients among whom the sender is not.
std::vector<Key> sealingKeysFrom(const Arguments& arguments);

/// The same options for decrypting, where any number of keys are tried, and --max-passphrase-cost.
Options openingKeyOptions();
/// None means that a passphrase is to be asked for.
std::vector<Key> openingKeysFrom(const Arguments& arguments);

/// For rekey: --new-key-file, --new-passphrase-file, --new-recipient and --passphrase-cost.
Options newKeyOptions();
/// As sealingKeysFrom().
std::vector<Key> newKeysFrom(const Arguments& arguments);

/// The value of --passphrase-cost, and of --max-passphrase-cost.
int passphraseCost(const Arguments& arguments);
int maxPassphraseCost(const Arguments& arguments);

/// Asks on the terminal, unechoed. Standard input stays free for an image. Twice is for encrypting, and warns
/// of a weak one.
Key askPassphrase(bool twice, const std::string& name = "Passphrase");
/// If it is.
void warnIfWeak(const Key& key);

}  // namespace chaoscrypt::apps
