// Reads and makes keys, and says what each kind asks of its user. A file that cannot be used is a BadCall.
#pragma once

#include <string>
#include <vector>

#include "job/keys.hpp"

namespace chaoscrypt::plugin {

struct Keys {
  std::vector<Key> list;
  std::string file;  ///< That they came from, if any.
  job::KeyOptions options{};
};

Keys keysFromFile(const std::string& path);

enum class ScriptUse { Seal, Open };

/// A script has one argument for its secret: a passphrase file, a key file, or a file of recipients.
Keys keysFromScript(const std::string& path, ScriptUse use);

/// Never replaces a file. A pair's public half goes to recipientPathFor(path).
Key makeKeyFile(const std::string& path, bool pair);
std::string recipientPathFor(const std::string& path);

/// For whoever encrypts with keys of this kind.
const char* hintFor(Key::Kind kind);
const char* weakPassphraseWarning();

}  // namespace chaoscrypt::plugin
