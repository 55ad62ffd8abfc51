// File descriptors, and failures that are about one file.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <string>
#include <system_error>
#include <utility>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt {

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

/// Owns a file descriptor, or -1.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }
  bool isOpen() const { return number_ >= 0; }

 private:
  int number_;
};

/// A file in memory, so that what passes through a pipe never reaches a disk. Failures are about `name`.
Descriptor memoryFile(const std::string& name);
void writeAll(int descriptor, ByteSpan bytes, const std::string& name);
/// From the position of `from` to its end.
void copyAll(int from, int to, const std::string& name);

}  // namespace chaoscrypt
