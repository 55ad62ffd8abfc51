#pragma once

#include <unistd.h>

#include <cstdint>
#include <string>
#include <utility>

#include "chaoscrypt/bytes.hpp"
#include "files/file_error.hpp"

namespace chaoscrypt::cli {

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

}  // namespace chaoscrypt::cli
