// OpenSSL's header, its errors and its contexts.
#pragma once

#include <openssl/evp.h>

#include <memory>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::signing {

inline void check(int result) {
  if (result != 1) throw Error(ErrorCode::System, "OpenSSL failed to hash or to sign.");
}

using Context = std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)>;

inline Context newContext() {
  Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  check(context ? 1 : 0);
  return context;
}

}  // namespace chaoscrypt::signing
