// What the programs call a kind of slot.
#pragma once

#include "chaoscrypt/key.hpp"

namespace chaoscrypt::apps {

inline const char* nameOf(SlotType type) {
  switch (type) {
    case SlotType::Raw:
      return "key";
    case SlotType::Passphrase:
      return "passphrase";
    case SlotType::X25519:
      return "x25519";
  }
  return "unknown";
}

}  // namespace chaoscrypt::apps
