#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "files/input_file.hpp"
#include "files/interrupts.hpp"

namespace chaoscrypt::cli {

enum class Access : std::uint8_t { Usual, OwnerOnly };

/// Whether a file of this name would be replaced. "-", a pipe and a device are written to, not replaced.
bool isTaken(const std::string& path);
/// Throws if it isTaken().
void requireFree(const std::string& path);
/// After a failure errno has the cause. After a success `from` may remain, as a second name.
bool renameWithoutReplacing(const char* from, const char* to);
/// The folder and those above it.
void makeFolders(const std::string& folder, Access access);

/// A file that gets its name only when it is complete. Without commit(), nothing is left.
class OutputFile {
 public:
  /// "-" is standard output. There, as for a pipe or a device, the bytes wait in memory until commit().
  OutputFile(std::string path, Access access, bool replace);

  /// For messages.
  const std::string& name() const { return name_; }
  std::uint64_t size() const { return size_; }
  bool goesToTerminal() const;

  void write(ByteSpan bytes);
  /// Changes bytes that are already written.
  void rewrite(std::uint64_t offset, ByteSpan bytes);
  /// Writes the whole file and checks it by reading it back.
  void writeVerified(ByteSpan bytes);
  InputFile readBack() const;
  /// Throws that the file does not read back as it was written.
  [[noreturn]] void refuseReadBack() const;

  /// Flushes to the disk, then gives the file its name.
  void commit();

 private:
  void sendToStream() const;
  void giveName();

  std::string path_;
  std::string name_;
  bool replace_;
  bool stream_;
  std::unique_ptr<TemporaryName> temporary_;
  Descriptor descriptor_;
  std::uint64_t size_ = 0;
  std::uint64_t flushing_ = 0;  // The bytes that the disk has been asked to take.
};

}  // namespace chaoscrypt::cli
