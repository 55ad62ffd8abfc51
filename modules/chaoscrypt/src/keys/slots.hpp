#pragma once

#include <array>
#include <atomic>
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
  /// One of the first slots that were tried. It is read without a lock, for which the threads of a batch
  /// would queue.
  struct Early {
    std::atomic<bool> ready{false};
    Bytes body;
    std::optional<FileKey> outcome;
  };

  std::optional<FileKey> outcomeOf(const Slot& slot);
  std::optional<FileKey> unwrap(const Slot& slot) const;

  Key key_;
  Key pair_;  // What opens an X25519 slot.
  int maxScryptLogN_;
  LruCache<Bytes, const std::optional<FileKey>> tried_{1024};
  std::array<Early, 16> early_;
  std::atomic<std::size_t> unwrapped_{0};
};

}  // namespace chaoscrypt
