#include "commands/keys.hpp"

#include "shell/key_options.hpp"

namespace chaoscrypt::apps::cli {

SealingKeys::SealingKeys(std::vector<Key> keys, int cost, const char* question)
    : keys_(std::move(keys)),
      slots_(std::max<std::size_t>(1, keys_.size())),
      cost_(cost),
      question_(question) {}

Encryptor SealingKeys::encryptor() {
  std::unique_lock lock(mutex_);
  if (keys_.empty()) keys_.push_back(askPassphrase(true, question_));
  if (keys_.front().kind() != Key::Kind::Passphrase) {
    lock.unlock();
    return Encryptor(keys_);
  }
  if (!shared_) shared_.emplace(keys_, cost_);
  return *shared_;
}

Decryptor SealingKeys::decryptor() {
  const std::lock_guard lock(mutex_);
  if (keys_.empty()) keys_.push_back(askPassphrase(false, question_));
  if (!decryptor_) decryptor_.emplace(keys_.front(), std::max(cost_, limits::kDefaultMaxScryptLogN));
  return *decryptor_;
}

SecretBytes SealingKeys::identity(const std::string& settings) const {
  SecretBytes identity(settings.begin(), settings.end());
  for (const Key& key : keys_) {
    if (key.kind() != Key::Kind::Passphrase)
      identity.insert(identity.end(), key.material().begin(), key.material().end());
  }
  return identity;
}

OpeningKeys::OpeningKeys(const Arguments& arguments) : maxCost_(maxPassphraseCost(arguments)) {
  if (const std::vector<Key> keys = openingKeysFrom(arguments); !keys.empty())
    keyring_.emplace(keys, maxCost_);
}

const Keyring& OpeningKeys::keyring() {
  if (!keyring_) keyring_.emplace(std::vector{askPassphrase(false)}, maxCost_);
  return *keyring_;
}

void requirePassphraseSlot(const Inspection& found) {
  const SlotType slot = found.slots.at(0).type;
  if (slot == SlotType::Raw || slot == SlotType::X25519)
    throw Error(ErrorCode::WrongKey, "opens with a key file, not a passphrase. Give --key-file.");
}

}  // namespace chaoscrypt::apps::cli
