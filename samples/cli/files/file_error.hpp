// Failures that are about one file.
#pragma once

#include <cerrno>
#include <string>
#include <system_error>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::cli {

/// Unlike the engine's errors, its message starts with the file's name.
class FileError : public Error {
 public:
  FileError(const std::string& name, const std::string& message, ErrorCode code = ErrorCode::System,
            Remedy remedy = Remedy::None)
      : Error(code, name + ": " + message, remedy) {}
};

/// "NAME: cannot be ACTION: what errno says."
inline FileError systemFailure(const std::string& name, const char* action) {
  const std::string cause = std::generic_category().message(errno);
  return {name, std::string("cannot be ") + action + ": " + cause + "."};
}

}  // namespace chaoscrypt::cli
