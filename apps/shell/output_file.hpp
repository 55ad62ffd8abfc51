// Writes files so that a failure or a signal leaves no half of one, and replaces no input.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "files/draft_file.hpp"
#include "shell/arguments.hpp"
#include "shell/failure.hpp"
#include "shell/interrupts.hpp"

namespace chaoscrypt::apps {

enum class Access : std::uint8_t { Usual, OwnerOnly };

/// Whether a file of this name would be replaced. "-", a pipe and a device are written to, not replaced.
bool isTaken(const std::string& path);
/// Throws if it isTaken().
void requireFree(const std::string& path);
/// The folder and those above it.
void makeFolders(const std::string& folder, Access access);

/// The name is taken, and is not to be replaced.
struct AlreadyExists : FileError {
  explicit AlreadyExists(const std::string& path)
      : FileError(path, "already exists. Choose another name, or add --force to replace it.") {}
};

/// The files that a run reads, under whatever name.
class Inputs {
 public:
  /// Those that any option names, such as keys.
  explicit Inputs(const Arguments& arguments);
  void add(const std::string& path);
  bool contains(const std::string& path) const;
  /// Throws a Failure if it contains() the output.
  void protect(const std::string& output, Status status) const;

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

 private:
  void sendToStream() const;
  void giveName();

  std::string path_;
  bool replace_;
  bool stream_;
  std::unique_ptr<TemporaryName> temporary_;
  std::string part_;
};

}  // namespace chaoscrypt::apps
