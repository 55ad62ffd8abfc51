// The code of `chaoscrypt` reads the keys, so that the two programs accept and refuse the same.
#include "keys.hpp"

#include "failure.hpp"
#include "files/interrupts.hpp"
#include "keys/key_options.hpp"
#include "keys/prompt.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::video {
namespace {

cc::Key publicFormOf(const Key& key) {
  const bool isPassphrase = key.kind() == Key::Kind::Passphrase;
  std::string text = isPassphrase ? std::string(key.material().text()) : key.toText();
  cc::Key converted = isPassphrase ? cc::Key::fromPassphrase(text) : cc::Key::fromText(text);
  wipe(text.data(), text.size());
  return converted;
}

std::vector<cc::Key> keysFrom(const KeyOptions& options, const std::string& input, bool encrypting) try {
  std::vector<std::string> words;
  if (!options.keyFile.empty()) words.push_back("--key-file=" + options.keyFile);
  if (!options.passphraseFile.empty()) words.push_back("--passphrase-file=" + options.passphraseFile);
  for (const std::string& recipient : options.recipients) words.push_back("--recipient=" + recipient);
  words.insert(words.end(), {"--", input});
  const cli::Options known = cli::joined({cli::keyOptions(), {{"recipient", "KEY", "", 0, true}}});

  std::vector<Key> keys = cli::keysFrom(cli::Arguments("", known, words));
  if (keys.empty()) {
    cli::handleInterrupts();  // Ctrl-C then gives the terminal its echo back.
    keys.push_back(cli::askPassphrase(encrypting));
  }
  std::vector<cc::Key> converted(keys.size());
  std::transform(keys.begin(), keys.end(), converted.begin(), publicFormOf);
  return converted;
} catch (const cli::FileError& error) {
  throw Failure(kFailedStatus, error.what());
} catch (const cli::Failure& failure) {
  throw Failure(static_cast<int>(failure.status()), failure.what());
}

}  // namespace

cv::Ptr<cc::Encryptor> makeEncryptor(const KeyOptions& options, const std::string& input) {
  const std::vector<cc::Key> keys = keysFrom(options, input, true);
  return about("", [&] {
    return keys.size() == 1 ? cc::Encryptor::create(keys.front(), options.cost)
                            : cc::Encryptor::createForRecipients(keys);
  });
}

cc::Key decryptionKey(const KeyOptions& options, const std::string& input) {
  return keysFrom(options, input, false).front();
}

}  // namespace chaoscrypt::video
