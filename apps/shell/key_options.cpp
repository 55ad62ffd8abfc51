#include "shell/key_options.hpp"

#include <unistd.h>

#include <algorithm>

#include "chaoscrypt/cipher.hpp"
#include "files/input_file.hpp"
#include "shell/console.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps {
namespace {

/// Whether the word is a key's line, in either letter case, and not the name of a file.
bool spellsKey(std::string word, std::string_view label) {
  if (access(word.c_str(), F_OK) == 0) return false;
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word.find(label) != std::string::npos && word.find_first_of("/.") == std::string::npos;
}

template <class Read>
auto readFrom(const std::string& option, const std::string& path, Read read) {
  if (spellsKey(path, "chaoscrypt-key-") || spellsKey(path, "chaoscrypt-identity-")) {
    throw Failure(Status::Usage, "--" + option +
                                     ": that is a secret key, and no secret goes on the command line, "
                                     "where other users can read it. Name its file.");
  }
  return about(inputName(path), [&] { return read(path == "-" ? "/dev/stdin" : path); });
}

std::vector<Key> keysNamedBy(const std::string& option, const std::string& word) {
  if (spellsKey(word, "chaoscrypt-recipient-")) return about(word, [&] { return Key::allFromText(word); });
  return readFrom(option, word, readKeysFile);
}

struct Addressees {
  std::vector<Key> keys;
  bool withSender = false;  ///< A secret key was among them.
};

/// From the options whose names start with `prefix`.
Addressees addresseesFrom(const Arguments& arguments, const std::string& prefix) {
  const std::string passphrase = prefix + "passphrase-file";
  const std::string file = prefix + "key-file";
  const std::string recipient = prefix + "recipient";
  arguments.exclude("passphrase-cost", {file.c_str(), recipient.c_str()});
  arguments.exclude(passphrase, {file.c_str(), recipient.c_str()});
  if (arguments.has(passphrase))
    return {{readFrom(passphrase, arguments.text(passphrase), readPassphraseFile)}, true};

  Addressees found;
  if (arguments.has(file)) {
    found.keys.push_back(readFrom(file, arguments.text(file), readKeyFile));
    found.withSender = found.keys.front().kind() != Key::Kind::Recipient;
  }
  for (const std::string& word : arguments.texts(recipient)) {
    for (const Key& key : keysNamedBy(recipient, word)) {
      found.withSender = found.withSender || key.kind() == Key::Kind::Identity;
      found.keys.push_back(about(word, [&] { return key.recipient(); }));
    }
  }
  return found;
}

int costFrom(const Arguments& arguments, const char* option, int usual) {
  return static_cast<int>(
      arguments.integer(option, limits::kMinScryptLogN, limits::kMaxScryptLogN).value_or(usual));
}

job::SealingKeys keysFrom(const Arguments& arguments, const std::string& prefix, const char* question) {
  auto [keys, withSender] = addresseesFrom(arguments, prefix);
  if (!keys.empty() && !withSender) {
    say("you are not among the recipients, unless one of them is yours: only their keys will open this. Add "
        "--" +
        prefix + "key-file with your own key to open it too.");
  }
  const job::KeyOptions options{costFrom(arguments, "passphrase-cost", limits::kDefaultScryptLogN),
                                arguments.has("allow-weak-passphrase")};
  return job::SealingKeys(std::move(keys), options, [=] { return askNewPassphrase(question, options); });
}

constexpr Option kContextOption{"context", "TEXT",
                                "Text that is authenticated and not stored. Decrypting needs the same text."};
constexpr Option kCostOption{"passphrase-cost", "N",
                             "Derive the key with 2^N KiB of memory. The default is 18."};
constexpr Option kWeakOption{"allow-weak-passphrase", nullptr,
                             "Encrypt with a passphrase that is easy to guess."};
constexpr const char* kPassphraseHelp =
    "Use the line in this file. With no key option, the passphrase is asked for.";

}  // namespace

Options sealingKeyOptions() {
  return {{"key-file", "FILE", "Use a key from `chaoscrypt keygen`.", 'k', kReadsFile},
          {"passphrase-file", "FILE", kPassphraseHelp, 0, kReadsFile},
          {"recipient", "KEY", "Encrypt for this line from `keygen --x25519`, or a file of such lines.", 0,
           kRepeatable | kReadsFile},
          kCostOption,
          kWeakOption,
          kContextOption};
}

job::SealingKeys sealingKeysFrom(const Arguments& arguments) {
  return keysFrom(arguments, "", "Passphrase");
}

Options newKeyOptions() {
  return {{"new-key-file", "FILE", "Encrypt with this key from now on.", 0, kReadsFile},
          {"new-passphrase-file", "FILE",
           "Or with the line in this file. With no new key, a new passphrase is asked for.", 0, kReadsFile},
          {"new-recipient", "KEY",
           "Or for this line from `keygen --x25519`, or a file of such lines. Name all who are to open it.",
           0, kRepeatable | kReadsFile},
          kCostOption,
          kWeakOption};
}

job::SealingKeys newKeysFrom(const Arguments& arguments) {
  return keysFrom(arguments, "new-", "New passphrase");
}

Options openingKeyOptions() {
  return {{"key-file", "FILE", "Use a key from `chaoscrypt keygen`. Of several keys, each is tried.", 'k',
           kRepeatable | kReadsFile},
          {"passphrase-file", "FILE", kPassphraseHelp, 0, kRepeatable | kReadsFile},
          kContextOption,
          {"max-passphrase-cost", "N", "Let a passphrase take up to 2^N KiB of memory. The default is 20."}};
}

OpeningKeys::OpeningKeys(const Arguments& arguments)
    : maxCost_(costFrom(arguments, "max-passphrase-cost", limits::kDefaultMaxScryptLogN)) {
  std::vector<Key> keys;
  for (const std::string& path : arguments.texts("key-file")) {
    for (const Key& key : readFrom("key-file", path, readKeysFile)) {
      about(path, [&] { return Opener(key); });  // Refuses a recipient.
      keys.push_back(key);
      names_.push_back({path, key.fingerprint()});
    }
  }
  for (const std::string& path : arguments.texts("passphrase-file")) {
    keys.push_back(readFrom("passphrase-file", path, readPassphraseFile));
    names_.push_back({path, ""});
  }
  if (keys.empty()) names_.push_back({"the typed passphrase", ""});
  if (!keys.empty()) keyring_.emplace(keys, maxCost_);
}

const Keyring& OpeningKeys::keyring() {
  if (!keyring_) keyring_.emplace(std::vector{askPassphrase()}, maxCost_);
  return *keyring_;
}

const Keyring& OpeningKeys::keyringFor(const std::function<Inspection()>& inspect) {
  if (const SlotType slot = keyring_ ? SlotType::Passphrase : inspect().slots.at(0).type;
      slot == SlotType::Raw || slot == SlotType::X25519)
    throw Error(ErrorCode::WrongKey, "opens with a key file, not a passphrase. Give --key-file.");
  return keyring();
}

}  // namespace chaoscrypt::apps
