#include "crypto/random.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::crypto {

void fillRandom(std::uint8_t* bytes, std::size_t count) {
  if (getentropy(bytes, count) != 0) {
    throw Error(ErrorCode::System,
                "the system gave no random bytes: " + std::generic_category().message(errno) + ".");
  }
}

}  // namespace chaoscrypt::crypto
