#include <algorithm>
#include <array>
#include <cctype>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/key.hpp"
#include "crypto/primitives.hpp"
#include "keys/typed_text.hpp"

namespace chaoscrypt {
namespace {

constexpr std::size_t kKeyBytes = 32;
constexpr std::size_t kCheckBytes = 4;
constexpr std::string_view kDigits = "0123456789abcdef";

struct Label {
  Key::Kind kind;
  std::string_view text;
};
constexpr std::array<Label, 3> kLabels{{{Key::Kind::Raw, "chaoscrypt-key-"},
                                        {Key::Kind::Identity, "chaoscrypt-identity-"},
                                        {Key::Kind::Recipient, "chaoscrypt-recipient-"}}};

/// The label, then the key and a checksum in hexadecimal. A mistyped recipient would lose the picture.
SecretBytes keyLine(std::string_view label, ByteSpan key) {
  SecretBytes line(label.begin(), label.end());
  const auto appendHex = [&line](ByteSpan bytes) {
    for (const std::uint8_t byte : bytes) {
      line.push_back(kDigits[byte >> 4]);
      line.push_back(kDigits[byte & 15]);
    }
  };
  appendHex(key);
  const crypto::Digest check = crypto::sha256(line);
  appendHex({check.data(), kCheckBytes});
  return line;
}

/// The one line that is neither blank nor a comment, trimmed.
std::string_view onlyLine(std::string_view text) {
  constexpr std::string_view kSpace = " \t";
  std::string_view found;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(std::min(line.find_first_not_of(kSpace), line.size()));
    line = line.substr(0, line.find_last_not_of(kSpace) + 1);
    if (line.empty() || line.front() == '#') continue;
    if (!found.empty()) {
      throw Error(ErrorCode::BadArgument,
                  "not a chaoscrypt key: a key file holds one key line, and comments.");
    }
    found = line;
  }
  return found;
}

}  // namespace

Key Key::fromText(ByteSpan contents) {
  SecretBytes text = decodeTypedText(contents);
  for (std::uint8_t& c : text) c = c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  const std::string_view line = onlyLine(ByteSpan(text).text());

  for (const Label& label : kLabels) {
    if (line.substr(0, label.text.size()) != label.text) continue;
    const std::string_view digits = line.substr(label.text.size());
    Secret<kKeyBytes> key;
    for (std::size_t i = 0; i < std::min(digits.size(), 2 * kKeyBytes); ++i) {
      key[i / 2] = static_cast<std::uint8_t>(key[i / 2] << 4 | (kDigits.find(digits[i]) & 15));
    }
    if (ByteSpan(keyLine(label.text, key)).text() != line) {
      throw Error(ErrorCode::BadArgument,
                  "the key fails its checksum: it is mistyped or cut short. Copy it again.");
    }
    return {label.kind, key};
  }
  throw Error(ErrorCode::BadArgument, "not a chaoscrypt key. Make one with `chaoscrypt keygen`.");
}

std::string Key::toText() const {
  for (const Label& label : kLabels) {
    if (label.kind == kind_) return std::string(ByteSpan(keyLine(label.text, material())).text());
  }
  throw Error(ErrorCode::BadArgument, "a passphrase cannot be written as a key.");
}

std::string Key::toFileText() const {
  if (kind_ == Kind::Recipient) return toText() + "\n";
  std::string text = "# A chaoscrypt key. Keep it secret, and keep a copy: nothing opens without it.\n";
  if (kind_ == Kind::Identity) text += "# Others can encrypt for it with " + recipient().toText() + "\n";
  std::string line = toText();
  text.reserve(text.size() + line.size() + 1);  // So that no copy of the key is left behind by growth.
  text.append(line).push_back('\n');
  wipe(line.data(), line.size());
  return text;
}

}  // namespace chaoscrypt
