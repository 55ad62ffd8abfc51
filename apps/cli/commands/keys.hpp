// The keys of one run. A passphrase is asked for only once it is needed.
#pragma once

#include <mutex>
#include <optional>

#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/keyring.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::cli {

class SealingKeys {
 public:
  /// With no keys, `question` is asked.
  SealingKeys(std::vector<Key> keys, int cost, const char* question = "Passphrase");

  /// A passphrase is derived once, and its images share a slot. Other keys cost nothing, so each image gets
  /// slots of its own, which link it to no other.
  Encryptor encryptor();
  /// For opening what an earlier run wrote. Throws if the first key is a recipient.
  Decryptor decryptor();
  std::size_t slots() const { return slots_; }
  /// The settings, and then who opens an output. A passphrase is left out, lest a mark tell it.
  SecretBytes identity(const std::string& settings) const;

 private:
  std::vector<Key> keys_;
  std::size_t slots_;
  int cost_;
  const char* question_;
  std::mutex mutex_;
  std::optional<Encryptor> shared_;
  std::optional<Decryptor> decryptor_;
};

class OpeningKeys {
 public:
  explicit OpeningKeys(const Arguments& arguments);

  /// The first call is made by one thread alone.
  const Keyring& keyring();
  bool willAsk() const { return !keyring_; }

 private:
  int maxCost_;
  std::optional<Keyring> keyring_;
};

/// Says so, in place of asking for a passphrase that cannot open the file.
void requirePassphraseSlot(const Inspection& found);

}  // namespace chaoscrypt::apps::cli
