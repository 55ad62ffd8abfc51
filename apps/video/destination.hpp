// Where a result goes: into a file that gets its name when it is complete, or into a stream.
#pragma once

#include <optional>
#include <string>

#include "shell/output_file.hpp"

namespace chaoscrypt::apps::video {

/// Throws a Failure if a signal has asked the program to stop.
void failIfStopped();

/// The names that a run may write. No input is replaced, and no other file without --force.
class Outputs {
 public:
  /// It checks --output, so that a bad one is refused before a passphrase is typed.
  explicit Outputs(const Arguments& arguments);

  void check(const std::string& path) const;
  bool replaces() const { return force_; }
  /// With --segment, the file of this number, from 1. Otherwise --output.
  std::string nameOf(std::uint64_t segment) const;

 private:
  Inputs inputs_;
  std::string path_;
  bool force_;
  bool segmented_;
};

class Destination {
 public:
  /// What a live source gave is kept on failure, since it exists nowhere else.
  Destination(const Outputs& outputs, const std::string& path, Access access, bool live = false);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  ~Destination();

  const std::string& name() const { return name_; }
  /// For FFmpeg to write to.
  std::string url() const;
  /// Null for a stream.
  const OutputFile* file() const { return file_ ? &*file_ : nullptr; }
  void write(ByteSpan bytes);
  void commit();

 private:
  std::string name_;
  bool keep_;
  std::optional<OutputFile> file_;
  Descriptor stream_;
};

}  // namespace chaoscrypt::apps::video
