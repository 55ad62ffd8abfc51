// Keys: from the files that options name, or typed on the terminal.
#pragma once

#include <vector>

#include "job/keys.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps {

/// The options that name the keys to encrypt with, and --context.
Options sealingKeyOptions();
/// With none, a passphrase is asked for when it is first needed. It warns of recipients among whom the sender
/// is not.
job::SealingKeys sealingKeysFrom(const Arguments& arguments);

/// The same for rekey, where their names start with "new-".
Options newKeyOptions();
job::SealingKeys newKeysFrom(const Arguments& arguments);

/// For decrypting, where any number of keys are tried.
Options openingKeyOptions();

class OpeningKeys {
 public:
  explicit OpeningKeys(const Arguments& arguments);

  /// With no key option, the first call asks for a passphrase. One thread alone makes it.
  const Keyring& keyring();
  /// The same, but it does not ask for a passphrase that could not open this file.
  const Keyring& keyringFor(const std::function<Inspection()>& inspect);

  struct Name {
    std::string file;
    std::string fingerprint;  ///< Empty for a passphrase.
  };
  /// In the order of the keyring.
  const std::vector<Name>& names() const { return names_; }

 private:
  std::vector<Name> names_;
  int maxCost_;
  std::optional<Keyring> keyring_;
};

/// Asks on the terminal, unechoed. Standard input stays free for an image.
Key askPassphrase();
/// Asks twice, and again while the answer is weak.
Key askNewPassphrase(const std::string& name, const job::KeyOptions& options);

}  // namespace chaoscrypt::apps
