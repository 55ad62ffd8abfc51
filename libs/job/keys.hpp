// The keys with which a run seals.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/keyring.hpp"

namespace chaoscrypt::job {

struct KeyOptions {
  int passphraseCost = limits::kDefaultScryptLogN;
  bool allowWeakPassphrase = false;
};

/// Throws BadArgument for a passphrase that is weak and not allowed.
void requireStrong(const Key& key, const KeyOptions& options = {});

/// Thread-safe.
class SealingKeys {
 public:
  /// With no keys, `ask` gives one when it is first needed.
  explicit SealingKeys(std::vector<Key> keys, KeyOptions options = {}, std::function<Key()> ask = {});

  /// For the holders of keys that are not at hand. It cannot open what it has written.
  explicit SealingKeys(const Encryptor& encryptor) : SealingKeys(std::vector<Key>()) { shared_ = encryptor; }

  /// A passphrase is derived once, and its results share a slot. Other keys cost nothing, so each result gets
  /// slots of its own, which link it to no other, and a recorder holds nothing that opens what it has
  /// written.
  Encryptor next();

  /// For opening what an earlier run wrote. Throws BadArgument if there are only recipients.
  const Keyring& keyring();

  std::size_t slots() const { return slots_; }
  bool isPassphrase() const { return passphrase_; }

  /// `settings`, and then who opens a result. A passphrase is left out, lest a digest of this tell it.
  SecretBytes identity(const std::string& settings) const;

 private:
  void askIfNeeded();

  std::vector<Key> keys_;
  KeyOptions options_;
  std::function<Key()> ask_;
  std::size_t slots_;
  bool passphrase_;
  std::mutex mutex_;
  std::optional<Encryptor> shared_;
  std::optional<Keyring> keyring_;
};

}  // namespace chaoscrypt::job
