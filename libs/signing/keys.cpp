// The layouts are those of OpenSSH's PROTOCOL.key and PROTOCOL.sshsig.
#include "signing/keys.hpp"

#include <algorithm>
#include <sstream>

#include "signing/openssl.hpp"
#include "signing/ssh_encoding.hpp"

namespace chaoscrypt::signing {
namespace {

constexpr std::string_view kKind = "ssh-ed25519";
constexpr std::string_view kKeyMagic{"openssh-key-v1\0", 15};
constexpr std::string_view kMagic = "SSHSIG";
constexpr std::string_view kVersion{"\0\0\0\1", 4};
constexpr const char* kLabel = "SSH SIGNATURE";
constexpr std::size_t kKeyBytes = 32;
constexpr std::size_t kSignatureBytes = 64;

using Pair = std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)>;

Pair owned(EVP_PKEY* key) {
  check(key != nullptr ? 1 : 0);
  return {key, EVP_PKEY_free};
}

Pair pairOf(const Secret<kKeyBytes>& seed) {
  return owned(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), seed.size()));
}

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorCode::BadArgument, cause);
}

[[noreturn]] void refuseKind(std::string_view text) {
  const bool ours = text.find("chaoscrypt-") != std::string_view::npos;
  refuse(std::string(ours ? "is a key for encrypting, and signatures have keys of their own."
                          : "is not an Ed25519 key from ssh-keygen.") +
         " `ssh-keygen -t ed25519 -N '' -f NAME` makes NAME, which signs, and NAME.pub, which verifies.");
}

const char* nameOf(Hash hash) {
  return hash == Hash::Sha256 ? "sha256" : "sha512";
}

/// What Ed25519 is given in place of the message.
std::string wrapped(std::string_view purpose, const Digest& message) {
  return std::string(kMagic) +
         packed({purpose, "", nameOf(message.hash()), ByteSpan(message.value()).text()});
}

}  // namespace

PublicKey PublicKey::parse(std::string_view text) {
  if (text.find("PRIVATE KEY-----") != std::string_view::npos)
    refuse("is a private key. Verifying takes the public one, whose name ends in .pub.");
  std::istringstream words{std::string(text)};
  std::string blob;
  for (std::string word; words >> word;) {
    if (word[0] == '#') {
      std::getline(words, word);
    } else if (word == kKind && words >> word) {
      const SecretBytes bytes = fromBase64(word);
      Unpacker key(bytes);
      if (key.string() != kKind || key.string().size() != kKeyBytes || !key.tookAll())
        refuse("is a damaged public key. Copy it again.");
      if (!blob.empty() && blob != ByteSpan(bytes).text())
        refuse("holds several keys. Give only the signer's.");
      blob = ByteSpan(bytes).text();
      std::getline(words, word);
    }
  }
  if (blob.empty()) refuseKind(text);
  return PublicKey(blob);
}

std::string PublicKey::fingerprint() const {
  const std::string digits = toBase64(Digest().add(blob_).value());
  return "SHA256:" + digits.substr(0, digits.find('='));
}

PrivateKey PrivateKey::parse(std::string_view text) {
  const std::optional<SecretBytes> bytes = unarmoured("OPENSSH PRIVATE KEY", text);
  if (!bytes && text.find(kKind) != std::string_view::npos)
    refuse("is a public key. Signing takes the private one, whose name has no .pub.");
  if (!bytes) refuseKind(text);
  Unpacker file(*bytes);
  const bool known = file.bytes(kKeyMagic.size()) == kKeyMagic;
  const std::string_view cipher = file.string();
  file.string();  // How a passphrase is derived,
  file.string();  // and with what settings.
  const std::uint32_t keys = file.number();
  const std::string_view blob = file.string();
  Unpacker secret(file.string());
  if (known && !blob.empty() && Unpacker(blob).string() != kKind) refuseKind("");
  if (known && !cipher.empty() && cipher != "none")
    refuse("is protected by a passphrase. Sign with a copy that has none: `ssh-keygen -p -N '' -f COPY`.");
  secret.bytes(8);  // They tell a wrong passphrase.
  secret.string();  // The kind,
  secret.string();  // and the public key again.
  const std::string_view seed = secret.string().substr(0, kKeyBytes);
  PrivateKey key;
  std::copy(seed.begin(), seed.end(), key.seed_.begin());
  if (!known || keys != 1 || key.publicKey().blob_ != blob)
    refuse("is a damaged private key. Copy it again.");
  return key;
}

PublicKey PrivateKey::publicKey() const {
  Bytes point(kKeyBytes);
  std::size_t size = point.size();
  check(EVP_PKEY_get_raw_public_key(pairOf(seed_).get(), point.data(), &size));
  return PublicKey(packed({kKind, ByteSpan(point).text()}));
}

std::string PrivateKey::sign(std::string_view purpose, const Digest& message) const {
  const std::string data = wrapped(purpose, message);
  const Context context = newContext();
  Bytes value(kSignatureBytes);
  std::size_t size = value.size();
  check(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, pairOf(seed_).get()));
  check(EVP_DigestSign(context.get(), value.data(), &size, ByteSpan(data).data, data.size()));
  return armoured(kLabel, std::string(kMagic).append(kVersion) +
                              packed({publicKey().blob_, purpose, "", nameOf(message.hash()),
                                      packed({kKind, ByteSpan(value).text()})}));
}

Signature::Signature(std::string_view text) {
  const SecretBytes bytes = unarmoured(kLabel, text).value_or(SecretBytes());
  Unpacker file(bytes);
  if (file.bytes(kMagic.size()) != kMagic || file.bytes(kVersion.size()) != kVersion) return;
  key_ = file.string();
  purpose_ = file.string();
  file.string();  // Reserved.
  hash_ = file.string();
  Unpacker value(file.string());
  if (value.string() == kKind) value_ = value.string();
  if (!value.tookAll() || !file.tookAll()) value_.clear();
}

bool Signature::holds(const PublicKey& key, std::string_view purpose, const Digest& message) const {
  if (key_ != key.blob_ || purpose_ != purpose || hash_ != nameOf(message.hash()) ||
      value_.size() != kSignatureBytes)
    return false;
  const Pair pair = owned(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, ByteSpan(key_).end() - kKeyBytes, kKeyBytes));
  const std::string data = wrapped(purpose, message);
  const Context context = newContext();
  check(EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, pair.get()));
  return EVP_DigestVerify(context.get(), ByteSpan(value_).data, value_.size(), ByteSpan(data).data,
                          data.size()) == 1;
}

}  // namespace chaoscrypt::signing
