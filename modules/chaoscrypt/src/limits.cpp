#include "chaoscrypt/limits.hpp"

#include <string>

namespace chaoscrypt::limits {

void check(std::uint64_t value, std::uint64_t limit, std::string_view what, Remedy remedy) {
  if (value <= limit) return;
  throw Error(
      ErrorCode::LimitExceeded,
      std::string(what) + " is " + std::to_string(value) + "; the limit is " + std::to_string(limit) + ".",
      remedy);
}

}  // namespace chaoscrypt::limits
