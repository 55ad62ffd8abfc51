#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt {

/// What a user holds. Copies share one buffer, which is wiped with the last of them.
class Key {
 public:
  enum class Kind {
    Passphrase,
    Raw,        ///< 256 random bits.
    Identity,   ///< The secret half of an X25519 pair: encrypts and decrypts.
    Recipient,  ///< The public half: only encrypts.
  };

  /// UTF-8 text, brought to Unicode form NFC. An empty passphrase is refused.
  static Key fromPassphrase(std::string_view passphrase);
  /// The contents of a passphrase file: one line, with or without a byte order mark and line ends.
  static Key fromPassphraseFile(ByteSpan contents);
  /// Exactly 32 bytes.
  static Key fromRaw(ByteSpan bytes);
  /// The contents of a key file, or a recipient's line.
  static Key fromText(ByteSpan contents);
  /// Those of a file that may hold several lines.
  static std::vector<Key> allFromText(ByteSpan contents);
  /// Seven random words, which hold 77 bits.
  static Key generatePassphrase();
  static Key generateRaw();
  static Key generateIdentity();

  Kind kind() const { return kind_; }
  /// A passphrase that guessing would soon find, by a rough count of its bits. One that passes is not thereby
  /// strong.
  bool isWeak() const;
  /// A passphrase that holds a key's line. It opens what was sealed with it, and seals nothing.
  bool spellsKey() const;
  /// The public half of an identity, or the recipient itself.
  Key recipient() const;
  /// The line that fromText reads. A passphrase has none.
  std::string toText() const;
  /// The contents of a key file: comments, then that line.
  std::string toFileText() const;

  /// 16 hexadecimal digits in groups of four, by which people tell keys apart. Both halves of a pair have the
  /// same. A passphrase has none, as it would help in guessing.
  std::string fingerprint() const;

  ByteSpan material() const { return *material_; }

 private:
  friend Key pairOfRawKey(const Key& raw);
  Key(Kind kind, ByteSpan material);

  Kind kind_;
  std::shared_ptr<const SecretBytes> material_;
};

/// The values are the format's slot codes. A later release may write others.
enum class SlotType : std::uint8_t { Raw = 1, Passphrase = 2, X25519 = 3 };

struct SlotInfo {
  SlotType type = SlotType::Raw;
  int scryptLogN = 0;  ///< For a passphrase.
};

/// Reads a key file or a passphrase file, which may be a pipe. Failure to read is a System error.
Key readKeyFile(const std::string& path);
std::vector<Key> readKeysFile(const std::string& path);
Key readPassphraseFile(const std::string& path);

}  // namespace chaoscrypt
