// Several keys, each of which is tried.
#pragma once

#include <vector>

#include "chaoscrypt/decryptor.hpp"

namespace chaoscrypt {

/// Thread-safe, as its Decryptors are.
class Keyring {
 public:
  explicit Keyring(const std::vector<Key>& keys, int maxScryptLogN = limits::kDefaultMaxScryptLogN) {
    if (keys.empty()) throw Error(ErrorCode::BadArgument, "no key was given.");
    for (const Key& key : keys) decryptors_.emplace_back(key, maxScryptLogN);
  }

  /// The result of `open(decryptor)` for the first key that it does not refuse as WrongKey.
  template <class Open>
  auto tryEach(Open&& open) const {
    for (const Decryptor& decryptor : decryptors_) {
      try {
        return open(decryptor);
      } catch (const Error& error) {
        if (error.code() != ErrorCode::WrongKey || decryptors_.size() == 1) throw;
      }
    }
    throw Error(ErrorCode::WrongKey,
                "wrong key: none of the " + std::to_string(decryptors_.size()) + " keys opens it.");
  }

 private:
  std::vector<Decryptor> decryptors_;
};

}  // namespace chaoscrypt
