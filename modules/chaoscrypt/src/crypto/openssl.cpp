#include "crypto/openssl.hpp"

#include <openssl/crypto.h>
#include <openssl/err.h>

#include <string>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt {

void wipe(void* data, std::size_t size) noexcept {
  if (size > 0) OPENSSL_cleanse(data, size);
}

void crypto::check(bool succeeded, const char* operation) {
  if (succeeded) return;
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  throw Error(ErrorCode::System, std::string("OpenSSL failed at ") + operation + ": " +
                                     (reason != nullptr ? reason : "no reason given") + ".");
}

}  // namespace chaoscrypt
