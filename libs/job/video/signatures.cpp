#include "job/video/signatures.hpp"

#include <algorithm>
#include <sstream>

#include "detect/labels/text_file.hpp"
#include "files/output_file.hpp"

namespace chaoscrypt::job::video {
namespace {

constexpr std::uint64_t kMostKeyBytes = 1 << 16;
constexpr std::string_view kStatementMagic = "chaoscrypt-sources";

template <class Key>
Key readKey(const std::string& path) {
  const InputFile file(path);
  struct Text {
    std::string value;
    ~Text() { wipe(value.data(), value.size()); }
  } text{file.size() <= kMostKeyBytes ? detect::textOf(file) : ""};
  std::replace(text.value.begin(), text.value.end(), '\r', '\n');
  try {
    return Key::parse(text.value);
  } catch (const Error& error) {
    throw FileError(file.name(), error.what(), error.code());
  }
}

}  // namespace

signing::PrivateKey readSigningKey(const std::string& path) {
  return readKey<signing::PrivateKey>(path);
}

signing::PublicKey readSigner(const std::string& path) {
  return readKey<signing::PublicKey>(path);
}

std::optional<signing::Signature> readSignature(const std::string& path) {
  if (!isFile(signatureOf(path))) return std::nullopt;
  return signing::Signature(ByteSpan(InputFile(signatureOf(path)).bytesAt(0, kMostKeyBytes)).text());
}

bool startsSigningFile(const InputFile& file) {
  const auto startsWith = [&file](std::string_view text) {
    return ByteSpan(file.bytesAt(0, text.size())).text() == text;
  };
  return startsWith("-----BEGIN SSH SIGNATURE-----") || startsWith(kStatementMagic);
}

std::string Statement::text() const {
  std::string text = std::string(kStatementMagic) + " 1\nresult " + result + '\n';
  for (NamedDigest source : sources) {
    // A file's name must not add a line.
    std::replace_if(
        source.name.begin(), source.name.end(), [](unsigned char c) { return c < ' '; }, '?');
    text += "source " + source.digest + ' ' + source.name + '\n';
  }
  return text;
}

std::optional<Statement> Statement::parse(const std::string& text) {
  std::istringstream words(text);
  std::string word;
  int version = 0;
  if (!(words >> word >> version) || word != kStatementMagic) return std::nullopt;
  if (version > 1)
    throw Error(ErrorCode::NewerFormat, "its list of sources is from a later release. Update chaoscrypt.");
  Statement statement;
  words >> word >> statement.result;
  for (NamedDigest source; words >> word >> source.digest && words.ignore() && getline(words, source.name);)
    statement.sources.push_back(source);
  return statement.text() == text ? std::optional(statement) : std::nullopt;
}

}  // namespace chaoscrypt::job::video
