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

/// The lines that are neither blank nor comments, trimmed.
std::vector<std::string_view> linesOf(std::string_view text) {
  constexpr std::string_view kSpace = " \t";
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    // Files that are joined keep their byte order marks.
    if (line.substr(0, 3) == "\xef\xbb\xbf") line.remove_prefix(3);
    line.remove_prefix(std::min(line.find_first_not_of(kSpace), line.size()));
    line = line.substr(0, line.find('#'));
    line = line.substr(0, line.find_last_not_of(kSpace) + 1);
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

}  // namespace

std::vector<Key> Key::allFromText(ByteSpan contents) {
  SecretBytes text = decodeTypedText(contents);
  for (std::uint8_t& c : text) c = c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  const std::vector<std::string_view> lines = linesOf(ByteSpan(text).text());
  std::vector<Key> keys;
  const auto refusal = [&](const std::string& cause) {
    return Error(ErrorCode::BadArgument,
                 (lines.size() > 1 ? "entry " + std::to_string(keys.size() + 1) + ": " : "") + cause);
  };
  const std::string noKey = "not a chaoscrypt key. Make one with `chaoscrypt keygen`.";
  if (lines.empty()) throw refusal(noKey);
  for (const std::string_view line : lines) {
    const auto label = std::find_if(kLabels.begin(), kLabels.end(), [line](const Label& known) {
      return line.substr(0, known.text.size()) == known.text;
    });
    if (label == kLabels.end()) throw refusal(noKey);
    const std::string_view digits = line.substr(label->text.size());
    Secret<kKeyBytes> key;
    for (std::size_t i = 0; i < std::min(digits.size(), 2 * kKeyBytes); ++i) {
      key[i / 2] = static_cast<std::uint8_t>(key[i / 2] << 4 | (kDigits.find(digits[i]) & 15));
    }
    if (ByteSpan(keyLine(label->text, key)).text() != line)
      throw refusal("the key fails its checksum: it is mistyped or cut short. Copy it again.");
    keys.push_back({label->kind, key});
  }
  return keys;
}

Key Key::fromText(ByteSpan contents) {
  const std::vector<Key> keys = allFromText(contents);
  if (keys.size() > 1)
    throw Error(ErrorCode::BadArgument,
                "holds " + std::to_string(keys.size()) + " keys, and one key line is wanted here.");
  return keys.front();
}

bool Key::spellsKey() const {
  SecretBytes lower(material().begin(), material().end());
  for (std::uint8_t& c : lower) c = c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  const std::string_view text = ByteSpan(lower).text();
  // A line that is mistyped or cut short is as public as a sound one.
  constexpr std::size_t kLeastDigits = 16;
  return kind_ == Kind::Passphrase && std::any_of(kLabels.begin(), kLabels.end(), [text](const Label& label) {
           const std::size_t at = text.find(label.text);
           if (at == std::string_view::npos) return false;
           const std::string_view digits = text.substr(at + label.text.size(), kLeastDigits);
           return digits.size() == kLeastDigits &&
                  digits.find_first_not_of(kDigits) == std::string_view::npos;
         });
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
