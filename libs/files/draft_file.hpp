// What the writers of file formats write into.
#pragma once

#include <cstdint>
#include <string>

#include "files/input_file.hpp"

namespace chaoscrypt {

/// A file that is being written, and can be read back before anyone else sees it.
class DraftFile {
 public:
  /// In memory. `name` is for messages.
  explicit DraftFile(const std::string& name) : DraftFile(memoryFile(name), name) {}
  DraftFile(Descriptor descriptor, std::string name)
      : descriptor_(std::move(descriptor)), name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return readBack().size(); }
  /// For a library that writes by itself. It then calls wrote().
  int descriptor() const { return descriptor_.number(); }

  void write(ByteSpan bytes);
  /// Lets the disk work while the rest is encoded and verified.
  void wrote(std::size_t bytes);
  /// Writes the whole file and checks it by reading it back.
  void writeVerified(ByteSpan bytes);
  InputFile readBack() const { return {Descriptor(dup(descriptor())), name_}; }
  /// Throws that the file does not read back as it was written.
  [[noreturn]] void refuseReadBack() const;

 protected:
  Descriptor descriptor_;

 private:
  std::string name_;
  std::uint64_t unflushed_ = 0;
};

}  // namespace chaoscrypt
