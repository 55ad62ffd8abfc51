// What the readers of file formats read from.
#pragma once

#include <cstdint>
#include <string>

#include "files/descriptor.hpp"

namespace chaoscrypt {

/// "standard input" for "-", and otherwise the path.
std::string inputName(const std::string& path);

/// A file that can be read at any offset. A pipe is read into memory first.
class InputFile {
 public:
  /// "-" is standard input.
  explicit InputFile(const std::string& path);
  InputFile(Descriptor regularFile, std::string name);

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return size_; }
  int descriptor() const { return descriptor_.number(); }

  bool holds(std::uint64_t offset, std::uint64_t count) const {
    return offset <= size_ && count <= size_ - offset;
  }
  /// Throws unless the file holds() them.
  void read(std::uint64_t offset, void* bytes, std::size_t count) const;
  /// Up to `count` bytes: fewer at the end of the file.
  Bytes bytesAt(std::uint64_t offset, std::uint64_t count) const;
  Bytes contents() const { return bytesAt(0, size_); }
  bool equals(ByteSpan bytes) const;

 private:
  Descriptor descriptor_;
  std::string name_;
  std::uint64_t size_;
};

}  // namespace chaoscrypt
