#include "keys/slots.hpp"

#include <algorithm>

#include "base/byte_io.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/limits.hpp"
#include "crypto/aead.hpp"
#include "crypto/primitives.hpp"

// A slot's body is its parameters, then the file key sealed under a wrapping key that is used only once.
namespace chaoscrypt {
namespace {

using namespace std::string_view_literals;
using Salt = std::array<std::uint8_t, 16>;
constexpr std::size_t kWrappedBytes = 32 + kTagBytes;

/// 0 for a type that this release does not know.
std::size_t parameterBytes(SlotType type) {
  switch (type) {
    case SlotType::Raw:
      return sizeof(Salt);
    case SlotType::Passphrase:
      return 1 + sizeof(Salt);
    case SlotType::X25519:
      return sizeof(crypto::PublicKey);
  }
  return 0;
}

SlotType slotTypeFor(const Key& key) {
  if (key.kind() == Key::Kind::Passphrase) return SlotType::Passphrase;
  return key.kind() == Key::Kind::Raw ? SlotType::Raw : SlotType::X25519;
}

Bytes joined(ByteSpan first, ByteSpan second) {
  ByteWriter both;
  both.bytes(first);
  both.bytes(second);
  return both.take();
}

Secret<32> rawWrappingKey(const Key& key, ByteSpan salt) {
  return crypto::hkdf<32>(key.material(), salt, "chaoscrypt 1 raw slot"sv);
}

Secret<32> passphraseWrappingKey(const Key& key, ByteSpan salt, int logN) {
  return crypto::scrypt(key.material(), joined("chaoscrypt 1 passphrase slot"sv, salt), logN);
}

Secret<32> x25519WrappingKey(const Secret<32>& shared, ByteSpan ephemeral, const Key& key) {
  return crypto::hkdf<32>(shared, joined(ephemeral, key.recipient().material()),
                          "chaoscrypt 1 x25519 slot"sv);
}

Slot makeSlot(const FileKey& fileKey, const Key& key, int scryptLogN) {
  if (key.spellsKey()) {
    throw Error(ErrorCode::BadArgument,
                "the passphrase is a key's line, and a recipient's line is public. Give it as a key or a "
                "recipient, and not as a passphrase.");
  }
  const SlotType type = slotTypeFor(key);
  ByteWriter body;
  Secret<32> wrappingKey;
  if (type == SlotType::X25519) {
    const auto secret = crypto::random<Secret<32>>();
    const crypto::PublicKey ephemeral = crypto::x25519PublicKey(secret);
    const auto shared = crypto::x25519(secret, key.recipient().material());
    if (!shared) throw Error(ErrorCode::BadArgument, "the recipient is not a usable X25519 key.");
    body.bytes(ephemeral);
    wrappingKey = x25519WrappingKey(*shared, ephemeral, key);
  } else {
    const auto salt = crypto::random<Salt>();
    if (type == SlotType::Passphrase) body.u8(scryptLogN);
    body.bytes(salt);
    wrappingKey =
        type == SlotType::Raw ? rawWrappingKey(key, salt) : passphraseWrappingKey(key, salt, scryptLogN);
  }
  std::array<std::uint8_t, kWrappedBytes> wrapped{};
  crypto::Aead(wrappingKey).seal({}, {}, fileKey, wrapped.data(), wrapped.data() + fileKey.size());
  body.bytes(wrapped);
  return {type, body.take()};
}

void requireScryptCost(int logN) {
  if (logN < limits::kMinScryptLogN || logN > limits::kMaxScryptLogN) {
    throw Error(ErrorCode::BadArgument, "the scrypt cost must be from 2^10 to 2^24.");
  }
}

Error wrongKey(SlotType needed, SlotType given) {
  if (parameterBytes(needed) == 0) {
    return {ErrorCode::NewerFormat,
            "encrypted with a kind of key that this release does not know. Update chaoscrypt."};
  }
  if (needed == given) {
    return {ErrorCode::WrongKey, given == SlotType::Passphrase ? "wrong passphrase." : "wrong key."};
  }
  const char* what = needed == SlotType::Passphrase ? "with a passphrase"
                     : needed == SlotType::Raw      ? "with a raw key file"
                                               : "for X25519 recipients, and opens with the key file of one";
  return {ErrorCode::WrongKey, std::string("wrong kind of key: the image was encrypted ") + what + "."};
}

}  // namespace

Key pairOfRawKey(const Key& raw) {
  return {Key::Kind::Identity, crypto::hkdf<32>(raw.material(), ""sv, "chaoscrypt 1 raw key as x25519"sv)};
}

std::vector<Slot> makeSlots(const FileKey& fileKey, const std::vector<Key>& keys, int scryptLogN) {
  requireScryptCost(scryptLogN);
  limits::check(keys.size(), limits::kSlots, "the number of recipients");
  const auto isPassphrase = [](const Key& key) { return key.kind() == Key::Kind::Passphrase; };
  if (keys.empty() || (keys.size() > 1 && std::any_of(keys.begin(), keys.end(), isPassphrase)))
    throw Error(ErrorCode::BadArgument, "give one passphrase alone, or one or more keys and recipients.");
  std::vector<Slot> slots;
  slots.reserve(keys.size());
  for (const Key& key : keys) {
    // Format 1 has a raw slot only alone.
    const bool needsPair = keys.size() > 1 && key.kind() == Key::Kind::Raw;
    slots.push_back(makeSlot(fileKey, needsPair ? pairOfRawKey(key) : key, scryptLogN));
  }
  return slots;
}

void validateSlots(const std::vector<Slot>& slots) {
  const auto valid = [&slots](const Slot& slot) {
    const std::size_t parameters = parameterBytes(slot.type);
    if (parameters == 0) return true;
    return slot.body.size() == parameters + kWrappedBytes &&
           (slot.type == SlotType::X25519 || slots.size() == 1) &&
           (slot.type != SlotType::Passphrase || slot.body[0] >= limits::kMinScryptLogN);
  };
  if (slots.empty() || !std::all_of(slots.begin(), slots.end(), valid)) {
    throw Error(ErrorCode::Damaged, "damaged: the header's slots are malformed.");
  }
}

SlotInfo describeSlot(const Slot& slot) {
  return {slot.type, slot.type == SlotType::Passphrase ? slot.body.at(0) : 0};
}

SlotOpener::SlotOpener(Key key, int maxScryptLogN)
    : key_(std::move(key)),
      pair_(key_.kind() == Key::Kind::Raw ? pairOfRawKey(key_) : key_),
      maxScryptLogN_(maxScryptLogN) {
  requireScryptCost(maxScryptLogN);
  if (key_.kind() == Key::Kind::Recipient) {
    throw Error(ErrorCode::BadArgument,
                "a recipient can only encrypt. Decrypt with the key file that it came from.");
  }
}

FileKey SlotOpener::open(const std::vector<Slot>& slots) {
  const SlotType own = slotTypeFor(key_);
  SlotType needed = slots.front().type;
  for (const Slot& slot : slots) {
    // Only among several slots can one stand for a raw key.
    const bool asPair = own == SlotType::Raw && slot.type == SlotType::X25519 && slots.size() > 1;
    if (slot.type != own && !asPair) continue;
    needed = own;
    if (const std::optional<FileKey> fileKey = outcomeOf(slot)) return *fileKey;
  }
  throw wrongKey(needed, own);
}

std::optional<FileKey> SlotOpener::outcomeOf(const Slot& slot) {
  for (const Early& early : early_) {
    if (early.ready && early.body == slot.body) return early.outcome;
  }
  return *tried_.get(slot.body, 1, [&] {
    auto outcome = std::make_shared<std::optional<FileKey>>(unwrap(slot));
    if (const std::size_t own = unwrapped_++; own < early_.size()) {
      early_[own].body = slot.body;
      early_[own].outcome = *outcome;
      early_[own].ready = true;
    }
    return outcome;
  });
}

std::optional<FileKey> SlotOpener::unwrap(const Slot& slot) const {
  ByteReader body(slot.body, "slot");
  Secret<32> wrappingKey;
  if (slot.type == SlotType::Raw) {
    wrappingKey = rawWrappingKey(key_, body.bytes(sizeof(Salt)));
  } else if (slot.type == SlotType::Passphrase) {
    const int logN = body.u8();
    limits::check(logN, maxScryptLogN_, "the passphrase's scrypt cost, as a power of two,",
                  Remedy::RaisePassphraseCost);
    wrappingKey = passphraseWrappingKey(key_, body.bytes(sizeof(Salt)), logN);
  } else {
    const ByteSpan ephemeral = body.bytes(sizeof(crypto::PublicKey));
    const auto shared = crypto::x25519(pair_.material(), ephemeral);
    body.require(shared.has_value());
    wrappingKey = x25519WrappingKey(*shared, ephemeral, pair_);
  }
  FileKey fileKey;
  const ByteSpan sealed = body.bytes(fileKey.size());
  if (!crypto::Aead(wrappingKey).open({}, {}, sealed, fileKey.data(), body.bytes(kTagBytes).data))
    return std::nullopt;
  return fileKey;
}

}  // namespace chaoscrypt
