#include "job/keys.hpp"

#include <algorithm>

namespace chaoscrypt::job {

void requireStrong(const Key& key, const KeyOptions& options) {
  if (!key.isWeak() || options.allowWeakPassphrase) return;
  throw Error(
      ErrorCode::BadArgument,
      "the passphrase is weak, and whoever has the result can guess at it without limit. Take more words.",
      Remedy::AllowWeakPassphrase);
}

SealingKeys::SealingKeys(std::vector<Key> keys, KeyOptions options, std::function<Key()> ask)
    : keys_(std::move(keys)),
      options_(options),
      ask_(std::move(ask)),
      slots_(std::max<std::size_t>(1, keys_.size())),
      passphrase_(keys_.empty() || keys_.front().kind() == Key::Kind::Passphrase) {
  for (const Key& key : keys_) requireStrong(key, options_);
}

void SealingKeys::askIfNeeded() {
  if (!keys_.empty() || !ask_) return;
  const Key typed = ask_();
  requireStrong(typed, options_);
  keys_.push_back(typed);
}

Encryptor SealingKeys::next() {
  if (!passphrase_) return Encryptor(keys_);
  const std::lock_guard lock(mutex_);
  askIfNeeded();
  if (!shared_) shared_.emplace(keys_, options_.passphraseCost);
  return *shared_;
}

const Keyring& SealingKeys::keyring() {
  const std::lock_guard lock(mutex_);
  askIfNeeded();
  if (!keyring_)
    keyring_.emplace(std::vector{keys_.at(0)},
                     std::max(options_.passphraseCost, limits::kDefaultMaxScryptLogN));
  return *keyring_;
}

SecretBytes SealingKeys::identity(const std::string& settings) const {
  SecretBytes identity(settings.begin(), settings.end());
  for (std::size_t i = 0; !passphrase_ && i < keys_.size(); ++i)
    identity.insert(identity.end(), keys_[i].material().begin(), keys_[i].material().end());
  return identity;
}

}  // namespace chaoscrypt::job
