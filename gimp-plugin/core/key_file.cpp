#include "core/key_file.hpp"

#include "chaoscrypt/error.hpp"
#include "core/failure.hpp"
#include "core/translation.hpp"

namespace chaoscrypt::plugin {

Key keyFromFile(const std::string& path) try { return readKeyFile(path); } catch (const Error& error) {
  throw BadCall(path + ": " + error.what());
}

Key keyFromScript(const std::string& path) {
  if (path.empty())
    throw BadCall(tr("passphrase-file is empty. Give the name of a file with the passphrase."));
  try {
    return readPassphraseFile(path);
  } catch (const Error& error) {
    // The name is left out: it may be the passphrase itself, given by mistake, and errors get logged.
    if (error.code() == ErrorCode::System) throw BadCall(std::string("passphrase-file ") + error.what());
    try {
      return readKeyFile(path);
    } catch (const Error&) {
      throw BadCall(path + ": " + error.what());
    }
  }
}

}  // namespace chaoscrypt::plugin
