#pragma once

#include <optional>
#include <vector>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/key.hpp"
#include "chaoscrypt/lru_cache.hpp"

namespace chaoscrypt {

using FileKey = Secret<32>;

/// The file key, wrapped for one user's key.
struct Slot {
  SlotType type;
  Bytes body;
};

/// The X25519 identity that stands for a raw key among other keys.
Key pairOfRawKey(const Key& raw);

std::vector<Slot> makeSlots(const FileKey& fileKey, const std::vector<Key>& keys, int scryptLogN);

/// Throws Damaged for a set of slots that no writer makes. A passphrase stands alone, so one header costs one
/// scrypt.
void validateSlots(const std::vector<Slot>& slots);
SlotInfo describeSlot(const Slot& slot);

/// Tries one key on slots, and remembers the outcome for each. Thread-safe.
class SlotOpener {
 public:
  SlotOpener(Key key, int maxScryptLogN);
  /// Throws WrongKey if none of these valid slots opens.
  FileKey open(const std::vector<Slot>& slots);

 private:
  std::optional<FileKey> unwrap(const Slot& slot) const;

  Key key_;
  Key pair_;  // What opens an X25519 slot.
  int maxScryptLogN_;
  LruCache<Bytes, const std::optional<FileKey>> tried_{1024};
};

}  // namespace chaoscrypt
