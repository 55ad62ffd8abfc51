#include "core/keys.hpp"

#include "chaoscrypt/error.hpp"
#include "core/export.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {
namespace {

/// A file of one key line reads as a passphrase too. Earlier releases sealed with it as one, and those images
/// must open.
std::vector<Key> meaningsOf(const Key& passphrase, ScriptUse use) try {
  const Key key = Key::fromText(passphrase.material());
  if (use == ScriptUse::Seal) return {key};
  return key.kind() == Key::Kind::Recipient ? std::vector{passphrase} : std::vector{key, passphrase};
} catch (const Error&) {
  return {passphrase};
}

}  // namespace

Keys keysFromFile(const std::string& path) try {
  return {readKeysFile(path), path};
} catch (const Error& error) {
  throw BadCall(path + ": " + error.what());
}

Keys keysFromScript(const std::string& path, ScriptUse use) {
  if (path.empty())
    throw BadCall(tr("passphrase-file is empty. Give the name of a file with the passphrase."));
  try {
    return {meaningsOf(readPassphraseFile(path), use), path};
  } catch (const Error& error) {
    // The name is left out: it may be the passphrase itself, given by mistake, and errors get logged.
    if (error.code() == ErrorCode::System) throw BadCall(std::string("passphrase-file ") + error.what());
    try {
      return {readKeysFile(path), path};
    } catch (const Error& keyError) {
      throw BadCall(path + ": " + error.what() + ' ' + tr("As a key file: %s", keyError.what()));
    }
  }
}

std::string recipientPathFor(const std::string& path) {
  return (extensionOf(path) == ".key" ? withoutExtension(path) : path) + ".recipient";
}

Key makeKeyFile(const std::string& path, bool pair) {
  requireFileName(path);
  const Key key = pair ? Key::generateIdentity() : Key::generateRaw();
  std::string text = key.toFileText();
  const SecretBytes secret(text.begin(), text.end());
  wipe(text.data(), text.size());
  OutputFile file(path, Access::OwnerOnly, false);
  file.writeVerified(secret);
  if (!pair) {
    file.commit();
    return key;
  }
  OutputFile recipient(recipientPathFor(path), Access::Usual, false);
  recipient.writeVerified(key.recipient().toFileText());
  file.commitWith(&recipient, recipient.name());
  return key;
}

const char* hintFor(Key::Kind kind) {
  switch (kind) {
    case Key::Kind::Passphrase:
      return tr("A lost passphrase cannot be recovered. Tell it by another way than the picture takes.");
    case Key::Kind::Raw:
      return tr("Whoever has this key file can decrypt, and nobody else. Keep a copy of it.");
    case Key::Kind::Identity:
      return tr("This is a secret key, and only it will decrypt. Keep a copy, and never send it.");
    case Key::Kind::Recipient:
      break;
  }
  return tr("Only the recipients can decrypt. You cannot, unless you are one of them.");
}

const char* weakPassphraseWarning() {
  return tr("This passphrase is weak: whoever has the picture can guess it. Take more words.");
}

}  // namespace chaoscrypt::plugin
