// Writes files so that a failure or a signal leaves no half of one, and replaces no input.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "files/draft_file.hpp"
#include "files/temporary_name.hpp"

namespace chaoscrypt {

enum class Access : std::uint8_t { Usual, OwnerOnly };

/// "-", a pipe or a device.
bool isStream(const std::string& path);
bool isFile(const std::string& path);
/// Whether a file of this name would be replaced. "-", a pipe and a device are written to, not replaced.
bool isTaken(const std::string& path);
/// Throws if it isTaken().
void requireFree(const std::string& path);
/// The folder and those above it.
void makeFolders(const std::string& folder, Access access);

/// The name is taken, and is not to be replaced.
struct AlreadyExists : FileError {
  explicit AlreadyExists(const std::string& path)
      : FileError(path, "already exists. Choose another name.", ErrorCode::System, Remedy::Replace) {}
};

/// The files that a run reads, under whatever name.
class Inputs {
 public:
  void add(const std::string& path);
  bool contains(const std::string& path) const;
  /// Throws if it contains() the output.
  void protect(const std::string& output, ErrorCode code = ErrorCode::System) const;

 private:
  std::set<std::pair<std::uint64_t, std::uint64_t>> files_;  // Devices and inodes.
};

/// What is left of a file that is never completed.
enum class Unfinished : std::uint8_t {
  Nothing,
  Part,  ///< NAME.part-XXXXXX, even after a crash, for what exists nowhere else. An empty one is removed.
};

/// A file that gets its name only when it is complete.
class OutputFile : public DraftFile {
 public:
  /// "-" is standard output. There, as for a pipe or a device, the bytes wait in memory until commit().
  OutputFile(const std::string& path, Access access, bool replace,
             Unfinished unfinished = Unfinished::Nothing);
  OutputFile(OutputFile&& other) noexcept = default;
  OutputFile& operator=(OutputFile&&) = delete;
  ~OutputFile();

  /// Where a library that opens files by name finds it before commit().
  std::string draftPath() const;
  bool goesToTerminal() const;
  /// Flushes to the disk, then gives the file its name.
  void commit();
  /// The same for a file that belongs with the one at `companionPath`. That becomes `companion`, or is
  /// removed if there is none. A kill or a second run never leaves a new one of the two beside an old one.
  void commitWith(OutputFile* companion, const std::string& companionPath);

 private:
  void sendToStream() const;
  void flush() const;
  void giveName();
  void forgetDraft();

  std::string path_;
  bool replace_;
  bool stream_;
  std::unique_ptr<TemporaryName> temporary_;
  std::string part_;
};

}  // namespace chaoscrypt
