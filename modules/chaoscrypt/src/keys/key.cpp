// Makes keys, and reads them from their files.
#include "chaoscrypt/key.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/limits.hpp"
#include "crypto/primitives.hpp"
#include "keys/typed_text.hpp"

namespace chaoscrypt {

Key::Key(Kind kind, ByteSpan material)
    : kind_(kind), material_(std::make_shared<const SecretBytes>(material.begin(), material.end())) {}

Key Key::fromPassphrase(std::string_view passphrase) {
  if (passphrase.empty()) throw Error(ErrorCode::BadArgument, "the passphrase is empty.");
  limits::check(passphrase.size(), limits::kKeyFileBytes, "the passphrase's length in bytes");
  return {Kind::Passphrase, composeUnicode(passphrase)};
}

Key Key::fromPassphraseFile(ByteSpan contents) {
  const SecretBytes text = decodeTypedText(contents);
  std::string_view line = ByteSpan(text).text();
  line = line.substr(0, line.find_last_not_of("\r\n") + 1);
  // Neither could be typed at a prompt, so the file would be the only way back to the picture.
  if (line.find('\0') != std::string_view::npos) {
    throw Error(ErrorCode::BadArgument, "the passphrase file holds zero bytes. Save it as UTF-8 text.");
  }
  if (line.find_first_of("\r\n") != std::string_view::npos) {
    throw Error(
        ErrorCode::BadArgument,
        "the passphrase file has more than one line. It must hold the passphrase alone; a key file is "
        "given as a key file.");
  }
  return fromPassphrase(line);
}

Key Key::fromRaw(ByteSpan bytes) {
  if (bytes.size != 32) {
    throw Error(ErrorCode::BadArgument,
                "a raw key is 32 bytes long, not " + std::to_string(bytes.size) + ".");
  }
  return {Kind::Raw, bytes};
}

Key Key::generateRaw() {
  return {Kind::Raw, crypto::random<Secret<32>>()};
}

Key Key::generateIdentity() {
  return {Kind::Identity, crypto::random<Secret<32>>()};
}

Key Key::recipient() const {
  if (kind_ == Kind::Recipient) return *this;
  if (kind_ != Kind::Identity) throw Error(ErrorCode::BadArgument, "only an X25519 key has a recipient.");
  return {Kind::Recipient, crypto::x25519PublicKey(material())};
}

namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

SecretBytes readSecretFile(const std::string& path) {
  const auto failure = [] {
    return Error(ErrorCode::System, "cannot be read: " + std::generic_category().message(errno) + ".");
  };
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rbe"));
  // Unbuffered, so that the C library keeps no copy.
  if (!file || std::setvbuf(file.get(), nullptr, _IONBF, 0) != 0) throw failure();
  SecretBytes contents(limits::kKeyFileBytes + 1);
  contents.resize(std::fread(contents.data(), 1, contents.size(), file.get()));
  if (std::ferror(file.get()) != 0) throw failure();
  if (contents.size() > limits::kKeyFileBytes) {
    throw Error(ErrorCode::LimitExceeded, "too long for a key or a passphrase; the limit is " +
                                              std::to_string(limits::kKeyFileBytes) + " bytes.");
  }
  return contents;
}

}  // namespace

Key readKeyFile(const std::string& path) {
  return Key::fromText(readSecretFile(path));
}

std::vector<Key> readKeysFile(const std::string& path) {
  return Key::allFromText(readSecretFile(path));
}

Key readPassphraseFile(const std::string& path) {
  return Key::fromPassphraseFile(readSecretFile(path));
}

}  // namespace chaoscrypt
