#include "shell/key_options.hpp"

#include <unistd.h>

#include <algorithm>

#include "chaoscrypt/limits.hpp"
#include "files/input_file.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::apps {
namespace {

/// Whether the word is a key's line, in either letter case, and not the name of a file.
bool spellsKey(std::string word, std::string_view label) {
  if (access(word.c_str(), F_OK) == 0) return false;
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word.find(label) != std::string::npos && word.find_first_of("/.") == std::string::npos;
}

Key readFrom(const std::string& option, const std::string& path, Key (*read)(const std::string&)) {
  if (spellsKey(path, "chaoscrypt-key-") || spellsKey(path, "chaoscrypt-identity-")) {
    throw Failure(Status::Usage, "--" + option +
                                     ": that is a secret key, and no secret goes on the command line, "
                                     "where other users can read it. Name its file.");
  }
  return about(inputName(path), [&] { return read(path == "-" ? "/dev/stdin" : path); });
}

Key recipientFrom(const std::string& word) {
  if (spellsKey(word, "chaoscrypt-recipient-")) return about(word, [&] { return Key::fromText(word); });
  const Key key = readFrom("recipient", word, readKeyFile);
  return about(word, [&] { return key.recipient(); });
}

void requireOneUseOfStandardInput(const Arguments& arguments) {
  std::vector<std::string> words = arguments.operands();
  for (const char* option : {"key-file", "passphrase-file", "recipient", "files-from", "mask"}) {
    for (const std::string& word : arguments.texts(option)) words.push_back(word);
  }
  if (std::count(words.begin(), words.end(), "-") + std::count(words.begin(), words.end(), "/dev/stdin") > 1)
    throw Failure(Status::Usage, "standard input can be read only once. Name a file in place of one `-`.");
}

}  // namespace

Options keyOptions() {
  return {{"key-file", "FILE", "Use a key from `chaoscrypt keygen`.", 'k'},
          {"passphrase-file", "FILE",
           "Use the line in this file. With no key option, the passphrase is asked for."},
          {"context", "TEXT", "Text that is authenticated and not stored. Decrypting needs the same text."}};
}

std::vector<Key> keysFrom(const Arguments& arguments) {
  requireOneUseOfStandardInput(arguments);
  arguments.exclude("passphrase-file", {"key-file", "recipient"});
  std::vector<Key> keys;
  if (arguments.has("passphrase-file"))
    keys.push_back(readFrom("passphrase-file", arguments.text("passphrase-file"), readPassphraseFile));
  if (arguments.has("key-file"))
    keys.push_back(readFrom("key-file", arguments.text("key-file"), readKeyFile));
  if (arguments.has("recipient") && !keys.empty() && keys.front().kind() == Key::Kind::Raw) {
    throw Failure(Status::Usage, arguments.text("key-file") +
                                     ": a plain key cannot be used together with "
                                     "--recipient. One from `chaoscrypt keygen --x25519` can.");
  }
  for (const std::string& word : arguments.texts("recipient")) keys.push_back(recipientFrom(word));
  return keys;
}

std::vector<Key> keysOrPassphrase(const Arguments& arguments, bool twice) {
  std::vector<Key> keys = keysFrom(arguments);
  if (keys.empty()) keys.push_back(askPassphrase(twice));
  return keys;
}

int passphraseCost(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("passphrase-cost", limits::kMinScryptLogN, limits::kMaxScryptLogN)
                              .value_or(limits::kDefaultScryptLogN));
}

int maxPassphraseCost(const Arguments& arguments) {
  return static_cast<int>(
      arguments.integer("max-passphrase-cost", limits::kMinScryptLogN, limits::kMaxScryptLogN)
          .value_or(limits::kDefaultMaxScryptLogN));
}

}  // namespace chaoscrypt::apps
