// Makes a passphrase, and judges one.
#include <algorithm>
#include <cstdlib>

#include "chaoscrypt/key.hpp"
#include "crypto/primitives.hpp"
#include "keys/word_list.hpp"

namespace chaoscrypt {
namespace {

enum class Class { Lower, Upper, Digit, Space, Other };

Class classOf(std::uint8_t byte) {
  if (byte >= 'a' && byte <= 'z') return Class::Lower;
  if (byte >= 'A' && byte <= 'Z') return Class::Upper;
  if (byte >= '0' && byte <= '9') return Class::Digit;
  return byte == ' ' || byte == '-' ? Class::Space : Class::Other;
}

/// What the byte at `at` adds for someone who guesses words, dates and keyboard rows first.
double bitsAt(std::string_view text, std::size_t at) {
  if (at == 0) return 4;
  const bool repeats = at > 1 && text.substr(0, at).find(text.substr(at - 2, 3)) != std::string_view::npos;
  const bool counts = std::abs(text[at] - text[at - 1]) <= 1;
  const bool rolls =
      std::string_view("qwertyuiop asdfghjkl zxcvbnm").find(text.substr(at - 1, 2)) != std::string_view::npos;
  if (repeats) return 0;
  if (counts || rolls) return 1;
  const Class own = classOf(text[at]);
  const Class before = classOf(text[at - 1]);
  const bool goesOn = own == before || own == Class::Space || (own == Class::Lower && before == Class::Upper);
  return goesOn ? 2.3 : 5;
}

}  // namespace

Key Key::generatePassphrase() {
  constexpr std::size_t kWords = 7;
  const auto random = crypto::random<Secret<2 * kWords>>();
  SecretBytes text;
  for (std::size_t i = 0; i < kWords; ++i) {
    std::string_view rest = kWordList;
    for (std::size_t skip = (random[2 * i] | random[2 * i + 1] << 8) % kWordCount; skip > 0; --skip)
      rest.remove_prefix(rest.find_first_of(" \n") + 1);
    if (i > 0) text.push_back(' ');
    text.insert(text.end(), rest.begin(), rest.begin() + rest.find_first_of(" \n"));
  }
  return {Kind::Passphrase, text};
}

bool Key::isWeak() const {
  constexpr double kLeastBits = 36;
  const std::string_view text = material().text().substr(0, 1024);
  double bits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) bits += bitsAt(text, at);
  return kind_ == Kind::Passphrase && bits < kLeastBits;
}

}  // namespace chaoscrypt
