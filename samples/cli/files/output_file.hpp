#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "files/draft_file.hpp"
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

/// The name is taken, and is not to be replaced.
struct AlreadyExists : FileError {
  explicit AlreadyExists(const std::string& path)
      : FileError(path, "already exists. Choose another name, or add --force to replace it.") {}
};

/// A file that gets its name only when it is complete. Without commit(), nothing is left.
class OutputFile : public DraftFile {
 public:
  /// "-" is standard output. There, as for a pipe or a device, the bytes wait in memory until commit().
  OutputFile(const std::string& path, Access access, bool replace);

  bool goesToTerminal() const;
  /// Flushes to the disk, then gives the file its name.
  void commit();

 private:
  void sendToStream() const;
  void giveName();

  std::string path_;
  bool replace_;
  bool stream_;
  std::unique_ptr<TemporaryName> temporary_;
};

}  // namespace chaoscrypt::cli
